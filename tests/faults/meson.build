wrapped = ['malloc', 'calloc', 'posix_memalign', 'realloc', 'strdup', 'free', 'mmap64', 'munmap',
           'open_memstream', 'seeds_from_system']
test('allocations',
     executable('test_allocations', 'test_allocations.c', 'sweep.c', 'allocator.c',
                link_with: runtime_support, dependencies: [internals, cmocka],
                link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped)),
     suite: 'faults', timeout: 900, priority: 1,
     env: {'OMP_WAIT_POLICY': 'passive'}) # teams come and go
