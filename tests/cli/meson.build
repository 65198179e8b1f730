python = find_program('python3')
cli_environment = {
  'TUTTI': tutti.full_path(),
  'TUTTI_LIBRARY': libtutti.full_path(),
  'TUTTI_SANITIZERS': get_option('b_sanitize'),
  'TUTTI_OPENMP': openmp.found().to_string(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

foreach name : ['bench', 'client_server', 'demo', 'errors', 'figures', 'growth', 'layers', 'library',
                'manual', 'params', 'precision', 'choose', 'reliability', 'safety',
                'plans', 'programs', 'reproduce', 'set_files', 'simulate', 'tables', 'topo', 'trace', 'tune',
                'value_formats', 'keygen_files', 'leveled', 'integers']
  test('cli_' + name, python, args: files('test_@0@.py'.format(name)), env: cli_environment,
       depends: [tutti, libtutti], suite: 'cli', timeout: 300,
       priority: name == 'reproduce' ? 1 : 0) # the longest, which must not start last
endforeach

save_programs = executable('save_programs', 'save_programs.c', link_with: libtutti,
                           include_directories: '../../runtime/include')
test('cli_batches', python, args: files('test_batches.py'), depends: [tutti, save_programs],
     env: cli_environment + {'TUTTI_SAVE_PROGRAMS': save_programs.full_path()}, suite: 'cli',
     timeout: 300)

test('value_file', executable('test_value_file', 'test_value_file.c', link_with: value_library,
                              dependencies: [internals, cmocka]),
     suite: 'cli')

# It needs all the machine's memory and many minutes, so it runs alone, and only on request.
live_output = meson.version().version_compare('>= 0.62') ? {'verbose': true} : {}
test('published_sets', python, args: files('test_published_sets.py'), env: cli_environment,
     depends: tutti, suite: 'full', timeout: 0, is_parallel: false, priority: -100,
     kwargs: live_output)
foreach name, file : {'chosen_sets': 'test_choose.py', 'long_chains': 'test_tables.py'}
  test(name, python, args: files(file), env: cli_environment + {'TUTTI_FULL': '1'},
       depends: tutti, suite: 'full', timeout: 0, is_parallel: false, priority: -100,
       kwargs: live_output)
endforeach
add_test_setup('default', exclude_suites: ['full'], is_default: true)
add_test_setup('full')
