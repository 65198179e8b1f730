# Each group is compiled for its own instructions; backend.c picks among them at run time.
kernel_groups = {
  'portable': [files('backend.c', 'scalar.c', 'portable/aes.c', 'portable/bits30.c',
                     'portable/bits60.c', 'portable/real.c'), []],
}
if host_machine.cpu_family() == 'x86_64'
  avx512 = ['-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl', '-mbmi2',
            '-mprefer-vector-width=512']
  avx2 = ['-mavx2', '-mfma', '-mbmi2']
  kernel_groups += {
    'avx2': [files('avx2/bits30.c', 'avx2/bits50.c', 'avx2/real.c'), avx2],
    'aesni': [files('avx2/aes.c'), avx2 + ['-maes']],
    'avx512': [files('avx512/bits30.c', 'avx512/bits50_doubles.c', 'avx512/bits60.c',
                     'avx512/real.c'), avx512],
    'ifma': [files('avx512/bits50.c'), avx512 + ['-mavx512ifma']],
    'vaes': [files('avx512/aes.c'), avx512 + ['-maes', '-mvaes']],
  }
elif host_machine.cpu_family() == 'aarch64'
  kernel_groups += {
    'neon': [files('neon/bits30.c', 'neon/real.c'), []],
    'crypto': [files('neon/aes.c'), ['-march=armv8-a+crypto']],
  }
endif

kernel_args = ['-fno-math-errno', '-fno-trapping-math']
if get_option('check_bounds').disable_auto_if(get_option('buildtype') != 'debug').allowed()
  kernel_args += ['-DKERNELS_CHECK_BOUNDS', '-DKERNELS_ROLLED'] # copies of a check find no more
endif
if get_option('b_sanitize').contains('address')
  # Kernels keep no pointers, and each access is checked, so these would only double the time.
  kernel_args += ['-fno-sanitize-address-use-after-scope',
                  '-fno-sanitize=null,nonnull-attribute,object-size,pointer-overflow']
endif

kernel_libraries = []
foreach name, group : kernel_groups
  kernel_libraries += static_library('kernels_' + name, group[0], c_args: kernel_args + group[1],
                                     kwargs: internal)
endforeach
