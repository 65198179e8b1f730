# scripts/test-secrecy builds this, and runs it under its checkers.
wrapped = ['seeds_from_system', 'check_values', 'check_integers', 'check_within', 'secret_is_even',
           'first_outside', 'find_flaws', 'find_flaws_by_row', 'check_integers_given', 'read_digits']
probe_args = []
if get_option('b_sanitize') == 'memory'
  wrapped += ['crypto_stream_chacha20', 'crypto_generichash', 'sodium_memzero', 'to_ternary',
              'to_gaussian', 'keyring_generate', 'decrypt_bits', 'free', 'munmap']
  probe_args += '-DMEMORY_SANITIZER'
endif
executable('probe', 'probe.c', 'taint.c', c_args: probe_args, include_directories: includes,
           link_with: libtutti_parts, dependencies: libtutti_deps,
           link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped), build_by_default: false)
