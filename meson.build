project('tutti', 'c', version: '0.2.0', license: 'Apache-2.0', meson_version: '>= 0.61',
        default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DTUTTI_VERSION="@0@"'.format(meson.project_version()),
  '-DTUTTI_COMPILER="@0@ @1@"'.format(cc.get_id(), cc.version()),
  '-ffp-contract=off', # one answer everywhere: no back end may fuse a multiply and an add
  cc.get_supported_arguments('-Wshadow', '-Wconversion', '-Wno-sign-conversion', '-Wvla',
                             '-Wmissing-prototypes', '-Wno-format-truncation'),
  language: 'c')

libm = cc.find_library('m', required: false)
threads = dependency('threads')
libdl = cc.find_library('dl', required: false) # a part of glibc since 2.34
openmp = dependency('openmp', required: get_option('openmp'))
hwloc = dependency('hwloc', version: '>= 2.4', required: false)
sodium = dependency('libsodium', required: false)
xxhash = dependency('libxxhash', required: false)
inih = dependency('inih', required: false)
missing = []
foreach package, library : {'libhwloc-dev': hwloc, 'libsodium-dev': sodium, 'libxxhash-dev': xxhash,
                            'libinih-dev': inih}
  missing += library.found() ? [] : package
endforeach
if missing.length() > 0
  missing += find_program('pkg-config', required: false).found() ? [] : 'pkg-config'
  error('System packages are missing. On Debian and Ubuntu, run: apt-get install', ' '.join(missing))
endif
libnuma = dependency('numa', required: get_option('libnuma'))
# Sanitizers bring their own malloc.
jemalloc = dependency('jemalloc',
                      required: get_option('jemalloc').require(get_option('b_sanitize') == 'none'))

includes = include_directories('.', 'runtime/include')
internal = {'include_directories': includes, 'gnu_symbol_visibility': 'hidden', 'pic': true}

subdir('kernels')
subdir('sched')
subdir('configs')
subdir('runtime')
if get_option('python')
  subdir('python')
  subdir_done()
endif

soversion = '1' # raised by each release that changes a public struct or signature
libtutti = shared_library(
  'tutti', link_whole: libtutti_parts, dependencies: libtutti_deps, soversion: soversion,
  link_args: '-Wl,-z,nodelete', # libgomp cannot be unloaded once it has run a region
  install: true)

# An archive ignores visibility, so our names would collide with its user's. Linked into one object,
# the hidden ones can be made local. The compiler knows which objcopy suits its target.
objcopy = run_command(cc.cmd_array(), '-print-prog-name=objcopy', check: true).stdout().strip()
prelinked = custom_target(
  input: libtutti_parts, output: 'prelinked.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@',
            '-Wl,--whole-archive', '@INPUT@', '-Wl,--no-whole-archive'])
localized = custom_target(
  input: prelinked, output: 'tutti.o',
  command: [find_program(objcopy), '--localize-hidden', '@INPUT@', '@OUTPUT@'])
static_library('tutti', localized, install: true)

install_headers('runtime/include/tutti/tutti.h', 'runtime/include/tutti/program.h',
                'runtime/include/tutti/table.h', 'runtime/include/tutti/batch.h',
                'runtime/include/tutti/tensor.h', 'runtime/include/tutti/integers.h',
                'runtime/include/tutti/forest.h',
                subdir: 'tutti')

# Not Requires.private: on Debian that adds hwloc's own -ludev, which libhwloc-dev does not install.
private_libraries = []
foreach name, dep : {'hwloc': hwloc, 'sodium': sodium, 'xxhash': xxhash, 'inih': inih, 'numa': libnuma}
  if dep.found()
    private_libraries += ['-L' + dep.get_variable(pkgconfig: 'libdir', default_value: '${libdir}'),
                          '-l' + name]
  endif
endforeach
import('pkgconfig').generate(
  name: 'tutti', description: 'Low-latency bootstrapping for homomorphic encryption',
  libraries: ['-L${libdir}', '-ltutti'],
  libraries_private: private_libraries + [openmp, threads, libm, libdl])

jansson = dependency('jansson', version: '>= 2.13')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
yajl = cc.find_library('yajl', has_headers: 'yajl/yajl_parse.h')
subdir('runtime/mpi')
subdir('tools')

# Our own programs link the parts directly, and take jemalloc as their malloc.
internals = declare_dependency(link_with: [study_library] + libtutti_parts, include_directories: includes,
                               dependencies: libtutti_deps + [jansson])
with_jemalloc = []
if jemalloc.found()
  with_jemalloc = declare_dependency(
    link_args: ['-L' + jemalloc.get_variable('libdir'), '-Wl,--push-state,--no-as-needed,-ljemalloc,--pop-state'])
endif

tutti = executable('tutti', cli_sources, launch_sources, link_with: value_library,
                   dependencies: [internals, with_jemalloc, with_mpi], install: true)
install_man('tools/cli/tutti.1')
install_data('tools/cli/tutti.bash', rename: 'tutti',
             install_dir: get_option('datadir') / 'bash-completion' / 'completions')

cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('tests')
  subdir('tests/hosts')
  subdir('examples')
endif
subdir('bench')
