# shellcheck shell=bash
# Written by scripts/write_manual.py from the command's --help. Do not edit.

_tutti_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$current")
}

_tutti() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local flags='' operations='' word
    COMPREPLY=()
    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
        _tutti_offer 'demo keygen encrypt eval bootstrap run decrypt info bench params choose topo tune simulate reproduce help --help --version'
        return
    fi
    case ${COMP_WORDS[1]} in
    demo) flags='--set --scheme --circuit --slots --complex --cosets --share --window --gadget-base --insecure --threads --plan --isa --cpus --unpinned' ;;
    keygen) flags='--set --scheme --circuit --slots --complex --cosets --share --window --gadget-base --insecure --secret --keys --public --existing --keep-secret --program --rotations --threads --plan --isa --cpus --unpinned --alone --seed --force' ;;
    encrypt) flags='--insecure --secret --public --program --input --type --rows --range --comma --column --lines --threads --output --force' ;;
    eval) flags='--insecure --keys --interval --range --error --comma --column --lines --threads --plan --isa --cpus --unpinned --output --force' operations='add sub mul square rotate conjugate sum poly matvec and or nand nor xor xnor not mux' ;;
    bootstrap) flags='--insecure --keys --table --function --range --comma --column --lines --threads --plan --isa --cpus --unpinned --alone --output --force' ;;
    run) flags='--insecure --keys --rows --threads --plan --isa --cpus --unpinned --output --force' ;;
    decrypt) flags='--insecure --secret --round --raw --threads --output --force' ;;
    info) flags='--description --passes --json' ;;
    bench) flags='--set --scheme --circuit --slots --complex --cosets --share --window --gadget-base --insecure --program --threads --plan --isa --cpus --unpinned --alone --runs --batch --compare --predict --seed --trace --force --json' ;;
    params) flags='--set --scheme --circuit --slots --complex --cosets --share --window --gadget-base --insecure --rotations --threads --ini --json' ;;
    choose) flags='--scheme --slots --complex --bits --levels --modulus --failure --input-weight --key-size --memory --threads --isa --output --force --json' ;;
    topo) flags='--set --scheme --circuit --slots --complex --cosets --share --window --gadget-base --insecure --threads --plan --isa --cpus --machine --save --force --ini --json' ;;
    tune) flags='--set --scheme --circuit --slots --complex --cosets --share --window --gadget-base --insecure --program --threads --plan --isa --cpus --unpinned --machine --seconds --output --force' ;;
    simulate) flags='--set --scheme --circuit --slots --complex --cosets --share --window --gadget-base --insecure --program --threads --plan --isa --cpus --machine --ranks --batch --trace --force --json' ;;
    reproduce) flags='--set --insecure --threads --isa --machine --minutes --quick --list --folder' ;;
    esac
    case $previous in
    --set) _tutti_offer 'BIT13 CV15 CV16 FUN13 FUN14 FUN15 HT14 HT15 INT13 INT14 LEV13 LL13 LL13s LL14 S13 S13m2 STD128 STD128-paper STD128_LMKCDEY STD128_LMKCDEY-paper WORDS'; return ;;
    --scheme) _tutti_offer 'tutti spru ship paco conventional leveled ap ginx lmkcdey signed'; return ;;
    --circuit) _tutti_offer 'fast paper'; return ;;
    --plan) _tutti_offer 'default paper'; return ;;
    --isa) _tutti_offer 'portable avx2 avx512 avx512-doubles neon'; return ;;
    --comma) _tutti_offer 'decimal separator'; return ;;
    --slots | --cosets | --share | --window | --gadget-base | --threads | --cpus | --rotations | --seed | --input | --type | --range | --column | --lines | --interval | --error | --function | --runs | --batch | --bits | --levels | --modulus | --failure | --input-weight | --key-size | --memory | --seconds | --ranks | --minutes) compopt +o default 2>/dev/null; return 0 ;;
    --secret | --keys | --public | --existing | --program | --output | --table | --description | --trace | --machine | --save | --folder) return ;;
    -o) return ;;
    esac
    if [[ $current == -* ]]; then
        _tutti_offer "$flags --help"
        return
    fi
    for word in "${COMP_WORDS[@]:2:COMP_CWORD-2}"; do
        [[ " $operations " == *" $word "* ]] && return
    done
    _tutti_offer "$operations"
}

# Where nothing is offered, bash offers files.
complete -o default -F _tutti tutti
