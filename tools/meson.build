study_sources = files(
  'study/analysis.c', 'study/bench.c', 'study/calibrate.c', 'study/describe.c', 'study/duel.c',
  'study/file_info.c', 'study/gate_trial.c', 'study/layout.c', 'study/locality.c',
  'study/machines.c', 'study/ranks.c', 'study/report.c', 'study/simulate.c', 'study/trial.c',
  'study/programs.c', 'study/table_trial.c', 'study/tune.c',
  'study/disturbance.c', 'study/reproduce/parts.c',
  'study/reproduce/agenda.c', 'study/reproduce/bootstraps.c', 'study/reproduce/campaign.c',
  'study/reproduce/folder.c', 'study/reproduce/formats.c', 'study/reproduce/gate_tables.c',
  'study/reproduce/latency_tables.c', 'study/reproduce/plots.c', 'study/reproduce/runner.c',
  'study/reproduce/set_tables.c', 'study/reproduce/sheet.c', 'study/reproduce/tables.c',
)
value_sources = files(
  'cli/values/cells.c', 'cli/values/delimiter.c', 'cli/values/heading.c', 'cli/values/json.c',
  'cli/values/npy.c', 'cli/values/reading.c', 'cli/values/rows.c', 'cli/values/table.c',
  'cli/values/named_header.c', 'cli/values/json_parser.c', 'cli/values/json_table.c',
  'cli/values/integers.c', 'cli/values/names.c', 'cli/values/value_file.c',
)
cli_sources = files(
  'cli/bootstrap.c', 'cli/choose.c', 'cli/decrypt.c', 'cli/demo.c', 'cli/demo_gates.c',
  'cli/decrypt_integers.c', 'cli/demo_integers.c', 'cli/integers.c',
  'cli/encrypt.c', 'cli/eval.c', 'cli/file_group.c', 'cli/files.c', 'cli/keygen.c', 'cli/main.c',
  'cli/messages.c', 'cli/open.c', 'cli/operand.c', 'cli/options.c', 'cli/run.c', 'cli/signals.c',
  'cli/stored.c', 'cli/decrypt_batch.c', 'cli/program_inputs.c', 'cli/program_shape.c',
  'study/commands/bench.c', 'study/commands/info.c', 'study/commands/machine.c',
  'study/commands/params.c', 'study/commands/print.c', 'study/commands/print_gates.c',
  'study/commands/reproduce.c', 'study/commands/simulate.c', 'study/commands/topo.c',
  'study/commands/programs.c', 'study/commands/tune.c',
)

study_library = static_library('study', study_sources, embedded_files, embedded_machines, commit,
                               dependencies: [xxhash, jansson, libcsv], kwargs: internal)
value_library = static_library('values', value_sources, dependencies: [libcsv, yajl, xxhash],
                               kwargs: internal)
launch_sources = files('cli/launch/size.c', mpi.found() ? 'cli/launch/mpi.c' : 'cli/launch/alone.c')
