if meson.version().version_compare('>= 1.3') # for limited_api; pip fetches one
  python = import('python').find_installation(pure: false)
  if not cc.has_header('Python.h', dependencies: python.dependency(required: false))
    error('Python\'s headers are missing. On Debian and Ubuntu, run: apt-get install python3-dev')
  endif
  headers = files('../runtime/include/tutti/tutti.h', '../runtime/include/tutti/program.h',
                  '../runtime/include/tutti/table.h', '../runtime/include/tutti/batch.h',
                  '../runtime/include/tutti/tensor.h', '../runtime/include/tutti/integers.h',
                  '../runtime/include/tutti/forest.h', 'watch.h')
  bindings = custom_target(output: '_native.c', input: ['generate.py', headers],
                           command: [python, '@INPUT@', '@OUTPUT@'])
  python.extension_module('_native', bindings, 'watch.c', include_directories: includes,
                          link_with: libtutti_parts, dependencies: libtutti_deps,
                          c_args: '-w', # cffi's code is not ours to tidy
                          link_args: '-Wl,--exclude-libs,ALL', limited_api: '3.10',
                          install: true, subdir: 'tutti')
  install_subdir('tutti', install_dir: python.get_install_dir(), install_tag: 'python-runtime',
                 exclude_directories: '__pycache__')
else
  error('The Python package needs Meson 1.3; build it with pip')
endif
