# Open MPI and MPICH both ship pkg-config files, which Meson's own detection does not read for MPICH.
mpi = dependency('ompi-c', 'mpich', required: get_option('mpi'))
with_mpi = []
if mpi.found()
  mpi = mpi.as_system()
  mpi_sources = files('transport.c')
  libtutti_mpi = library('tutti-mpi', mpi_sources, include_directories: includes, dependencies: mpi,
                         link_with: libtutti, gnu_symbol_visibility: 'hidden',
                         soversion: soversion, install: true)
  install_headers('../include/tutti/mpi.h', subdir: 'tutti')
  import('pkgconfig').generate(
    name: 'tutti-mpi', description: 'One bootstrap on several machines; compile with mpicc',
    libraries: ['-L${libdir}', '-ltutti-mpi'], requires: 'tutti')
  with_mpi = declare_dependency(sources: mpi_sources, dependencies: mpi)
endif
