# These files are compiled in, so that the command needs nothing from the checkout.
fs = import('fs')
set_files = {}
foreach name : ['S13', 'S13m2', 'LL13', 'LL13s', 'LL14', 'HT14', 'HT15',
                'INT13', 'INT14', 'BIT13', 'FUN13', 'FUN14', 'FUN15', 'WORDS', 'CV15', 'CV16', 'LEV13',
                'tiny', 'tiny64', 'tinyfft', 'tinytables', 'tinywords',
                'LL13-ship', 'LL14-ship', 'HT14-ship', 'HT15-ship', 'tiny-ship', 'HT14-paco', 'tiny-paco',
                'STD128_LMKCDEY', 'STD128', 'STD128_LMKCDEY-paper', 'STD128-paper', 'tinygates']
  set_files += {name: 'sets' / name + '.ini'}
endforeach
machine_files = {}
foreach name : ['xeon-6975p', 'epyc-9654', 'graviton4', 'core-i9-14900k']
  machine_files += {name: 'machines' / name + '.xml'}
  install_data(machine_files[name], install_dir: get_option('datadir') / 'tutti/machines',
               install_tag: 'devel')
endforeach
study_files = {
  'published.ini': 'published.ini',
  'plot.py': '../scripts/plot_results.py',
}

# Each bundle becomes an array of {name, text}, which its header declares.
foreach array, bundle : {
  'builtin_sets': ['builtin_set', 'runtime/params/recipe.h', set_files],
  'embedded_files': ['embedded_file', 'tools/study/reproduce/embedded.h', study_files],
  'embedded_machines': ['embedded_file', 'tools/study/reproduce/embedded.h', machine_files],
}
  entries = []
  foreach name, path : bundle[2]
    text = fs.read(path).replace('\r', '').replace('\\', '\\\\').replace('"', '\\"')
    entries += '{"' + name + '", "' + text.replace('\n', '\\n') + '"},'
  endforeach
  set_variable(array, configure_file(
    input: 'embedded.c.in', output: array + '.c',
    configuration: {'ARRAY': array, 'TYPE': bundle[0], 'HEADER': bundle[1],
                    'ENTRIES': '\n    '.join(entries)}))
endforeach

# git archive, and so meson dist, writes the commit into archive-commit.
archived = fs.read('archive-commit').strip()
git = find_program('git', required: false)
source = meson.project_source_root()
describe = ['false'] # which gives the fallback
if git.found() and fs.exists(source / '.git')
  describe = [git.full_path(), '-C', source, 'describe', '--always', '--dirty', '--abbrev=12']
endif
commit = vcs_tag(input: 'commit.c.in', output: 'commit.c', command: describe,
                 fallback: archived.startswith('$') ? 'unknown' : archived)
