kernel_tests = executable(
  'test_kernels', 'aes.c', 'digits.c', 'harness.c', 'ntt.c', 'real.c', 'rns.c', 'scalar.c',
  'staged.c', 'sums.c', 'weighted.c',
  dependencies: [internals, cmocka])
test('kernels', kernel_tests, suite: 'kernels', timeout: 600) # long enough for an emulator
