# scripts/fuzz builds this with Clang. Other compilers only compile the targets, to keep them current.
machine = meson.project_source_root() / 'configs/machines/xeon-6975p.xml'
fuzz_sources = files('binary_files.c', 'draft.c', 'main.c', 'text_files.c')
fuzz_args = ['-DFUZZ_MACHINE="@0@"'.format(machine)]
if cc.get_id() != 'clang'
  static_library('fuzz', fuzz_sources, c_args: fuzz_args, include_directories: includes,
                 dependencies: libtutti_deps)
  subdir_done()
endif

# No parser is in the kernels, which take long to compile.
plain_kernels = static_library(
  'plain_kernels', kernel_groups['portable'][0], build_by_default: false,
  c_args: kernel_args + ['-DKERNELS_PORTABLE_ONLY', '-DKERNELS_ROLLED'], kwargs: internal)
# Clang's check of pointers forbids NULL + 0, which is where an empty array ends.
sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize=pointer-overflow',
              '-fno-sanitize-recover=all']
executable('fuzz', fuzz_sources, value_sources, files('../../tools/study/file_info.c'),
           runtime_sources, sched_sources, builtin_sets,
           c_args: fuzz_args + sanitizers, link_args: sanitizers, link_with: plain_kernels,
           include_directories: includes, dependencies: libtutti_deps + [jansson, libcsv, yajl],
           build_by_default: false)
