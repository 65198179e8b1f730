if get_option('benchmarks').disabled()
  subdir_done()
endif

common_libraries = []
if host_machine.cpu_family() == 'x86_64'
  common_libraries += static_library('limits', '../kernels/avx512/limits.c',
                                     c_args: avx512 + ['-maes', '-mvaes'],
                                     kwargs: internal)
endif
bench_common = static_library('bench_common', 'common/core.c', 'common/rows.c', 'common/setup.c',
                              link_with: common_libraries, dependencies: internals)

floors = executable('tutti-floors', 'floors/bootstraps.c', 'floors/main.c', 'floors/ntt.c',
                    'floors/pair.c', 'floors/print.c', 'floors/extras.c',
                    link_with: bench_common, dependencies: [internals, with_jemalloc])
test('floors', floors, args: ['--rounds', '1', 'tiny', 'ntt'], suite: 'bench', timeout: 120)

loading = executable('tutti-loading', 'loading/main.c', link_with: bench_common,
                     dependencies: [internals, with_jemalloc])
test('loading', loading, args: files('../tests/io/golden/wide.keys'), suite: 'bench')

programs = executable('tutti-programs', 'programs/main.c', link_with: bench_common,
                      dependencies: [internals, with_jemalloc])
test('programs beside eager calls', programs, args: 'tiny64', suite: 'bench', timeout: 120)

if not add_languages('cpp', native: false, required: get_option('benchmarks'))
  subdir_done()
endif
google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if google_benchmark.found()
  suite = executable('tutti-bench', 'suite/aes.c', 'suite/dispatch.c', 'suite/limits.c',
                     'suite/main.c', 'suite/operations.c', 'suite/reals.c', 'suite/residues.c',
                     'suite/shim.cc', link_with: bench_common,
                     dependencies: [internals, with_jemalloc, google_benchmark])
  test('suite', suite, suite: 'bench', timeout: 120,
       args: ['--benchmark_filter=/tiny/|/n:8192|^aes|^dispatch|^limit/[abp]|/MiB:16/',
              '--benchmark_min_time=0.0001'])
endif
