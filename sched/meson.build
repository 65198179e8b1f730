sched_args = []
sched_deps = [hwloc, openmp, threads, libm, libdl]
if libnuma.found()
  sched_args += '-DHAVE_LIBNUMA'
  sched_deps += libnuma
endif
if jemalloc.found()
  sched_args += '-DHAVE_JEMALLOC'
  sched_deps += jemalloc.partial_dependency(compile_args: true, includes: true)
endif

sched_sources = files(
  'arena.c', 'array.c', 'buffers.c', 'costs.c', 'crew.c', 'flow.c', 'graph.c', 'links.c',
  'caches.c', 'cpu_list.c', 'forecast.c',
  'planner.c', 'profile.c', 'resources.c', 'schedule.c', 'team.c', 'topology.c', 'worker.c',
  'kinds.c', 'places.c', 'threads.c',
)
sched_library = static_library('sched', sched_sources, c_args: sched_args,
                               dependencies: sched_deps, kwargs: internal)
