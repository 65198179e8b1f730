# Each checks its own result, so each is a test.
foreach name : ['square', 'logistic', 'iterate', 'adder', 'classifier', 'variance', 'logistic_map',
                'score_table', 'transfer']
  test('example_' + name, executable(name, name + '.c', link_with: libtutti, dependencies: libm,
                                     include_directories: '../runtime/include'),
       suite: 'large', timeout: 300)
endforeach
