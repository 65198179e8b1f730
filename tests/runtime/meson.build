runtime_support = static_library('runtime_support', 'support.c', 'bootstraps.c', 'circuits.c',
                                 'programs.c', 'random_programs.c',
                                 dependencies: [internals, cmocka])

foreach suite, names : {
  'runtime': ['params', 'set_files', 'randomness', 'ckks', 'circuits', 'bootstrap', 'witness',
              'units', 'packed',
              'layouts', 'ladders', 'limits', 'rivals', 'conventional', 'gates', 'compute', 'planning', 'api',
              'processes', 'duel', 'disturbance', 'growth', 'cache', 'estimates', 'matrices',
              'blocks', 'fitting', 'tensors',
              'programs', 'functions', 'random_programs', 'validity', 'tables', 'chains',
              'leveled', 'table_sets', 'batches', 'passes', 'placement', 'targets', 'words'],
  'large': ['exactness', 'precision', 'networks', 'sharing'],
  'full': ['published_gates'],
}
  foreach name : names
    program = executable('test_' + name, 'test_' + name + '.c', link_with: runtime_support,
                         dependencies: [internals, cmocka])
    test(name, program, suite: suite, timeout: 900,
         priority: name in ['bootstrap', 'validity'] ? 1 : 0)
    if name == 'networks'
      test('networks of any widths', program, args: 'networks*', suite: 'full', timeout: 900)
    elif name == 'words'
      test('the set WORDS', program, args: 'published', suite: 'large', timeout: 900)
      test('10,000 integers', program, args: 'full', suite: 'full', timeout: 3600)
    elif name == 'chains'
      test('10,000 chains', program, args: '10000', suite: 'full', timeout: 1800)
    endif
  endforeach
endforeach

# Sanitizers hold freed memory back, and take pthread_create for themselves.
allocators = get_option('b_sanitize') == 'none' ? {'libc': []} : {}
if jemalloc.found()
  allocators += {'jemalloc': with_jemalloc}
endif
foreach name, allocator : allocators
  test('lifetime on ' + name,
       executable('test_lifetime_' + name, 'test_lifetime.c', link_with: runtime_support,
                  dependencies: [internals, cmocka, allocator,
                                 cc.find_library('dl', required: false)]),
       suite: 'runtime', timeout: 900)
endforeach
