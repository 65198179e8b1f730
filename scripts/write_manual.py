#!/usr/bin/env python3
"""Writes the man page and the bash completion from what the command's --help prints.

Usage: write_manual.py build/tutti tools/cli

Both are kept in the repository, since a cross build cannot run the command. A test compares them.
"""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

NOTICE = "Written by scripts/write_manual.py from the command's --help. Do not edit."
ENTRY = re.compile(r"^  (\S.*?)(?: {2,}|\n {3,})(\S.*)$", re.MULTILINE)
PATH_VALUES = ("FILE", "DIR")

MAN_HEAD = r""".TH TUTTI 1 "" tutti "User Commands"
.nh
.ad l
.SH NAME
tutti \- low-latency bootstrapping for homomorphic encryption
.SH SYNOPSIS
.B tutti
.I command
.RI [ options ]
.RI [ operands ]
.br
.B tutti
.BR \-\-help " | " \-\-version
.SH DESCRIPTION
A client makes keys with \fBkeygen\fR, and runs \fBencrypt\fR and \fBdecrypt\fR.
A server that has only the evaluation keys runs \fBeval\fR and \fBbootstrap\fR.
In these and in \fBinfo\fR, the file \fB\-\fR is standard input or output.
The other commands describe, measure and tune.
.PP
Results go to standard output, and progress and warnings to standard error.
.SH COMMANDS
"""

MAN_TAIL = r""".SH VALUE FILES
Numbers stand one a line or in one row, with commas, semicolons, tabs or spaces between them.
A title or header, blank lines, # comments, quotes, exponents and decimal commas are understood,
in UTF-8 or UTF-16.
What could be read in two ways is refused, with its line and the flag that settles it.
.SH EXIT STATUS
0 for success, 1 for a failed job or refused input, and 2 for wrong usage.
.SH SEE ALSO
The tutorial and the reference, in the \fIdocs\fR folder of the source.
"""

COMPLETION = r"""# shellcheck shell=bash
# @NOTICE@

_tutti_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$current")
}

_tutti() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local flags='' operations='' word
    COMPREPLY=()
    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
        _tutti_offer '@COMMANDS@ help --help --version'
        return
    fi
    case ${COMP_WORDS[1]} in
@FLAGS@
    esac
    case $previous in
@VALUES@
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
"""


@dataclass
class Command:
    name: str
    usage: str
    summary: str
    operations: list[tuple[str, str]]  # each with its meaning
    flags: list[tuple[str, str]]
    example: str


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def read_command(binary: str, name: str) -> Command:
    usage, summary, *operations, flags, example = output_of(binary, name, "--help").split("\n\n")
    return Command(
        name,
        usage.removeprefix("usage: "),
        summary,
        ENTRY.findall("\n".join(operations)),
        ENTRY.findall(flags),
        example.removeprefix("example: ").strip(),
    )


def roff(text: str) -> str:
    return re.sub(r"^(?=[.'])", r"\\&", text.replace("\\", r"\e").replace("-", r"\-"), flags=re.M)


def man_section(command: Command) -> str:
    entries = "".join(
        f".TP\n.B {roff(term)}\n{roff(meaning)}\n"
        for term, meaning in command.operations + command.flags
    )
    return (
        f".SS {command.name}\n.B {roff(command.usage)}\n.PP\n{roff(command.summary)}\n{entries}"
        f".PP\nExample: \\fB{roff(command.example)}\\fR\n"
    )


def man_page(commands: list[Command]) -> str:
    return f'.\\" {NOTICE}\n{MAN_HEAD}{"".join(map(man_section, commands))}{MAN_TAIL}'


def flags_case(command: Command) -> str:
    flags = " ".join(term.split()[0] for term, _ in command.flags)
    names = " ".join(term.split()[0].replace("|", " ") for term, _ in command.operations)
    operations = f" operations='{names}'" if names else ""
    return f"    {command.name}) flags='{flags}'{operations} ;;"


def value_cases(commands: list[Command], sets: list[str]) -> list[str]:
    """Choices are offered, paths are left to bash, and numbers get nothing."""
    values = dict(
        term.removesuffix(",...").split() for c in commands for term, _ in c.flags if " " in term
    )
    values["--set"] = "|".join(sets)
    values["--plan"] = "default|paper"
    paths = [flag for flag, value in values.items() if value in PATH_VALUES]
    choices = {flag: value.replace("|", " ") for flag, value in values.items() if "|" in value}
    numbers = [flag for flag in values if flag not in paths and flag not in choices]
    return [
        *(f"    {flag}) _tutti_offer '{words}'; return ;;" for flag, words in choices.items()),
        f"    {' | '.join(numbers)}) compopt +o default 2>/dev/null; return 0 ;;",
        f"    {' | '.join(paths)}) return ;;",
    ]


def completion(commands: list[Command], sets: list[str]) -> str:
    return (
        COMPLETION.replace("@NOTICE@", NOTICE)
        .replace("@COMMANDS@", " ".join(command.name for command in commands))
        .replace("@FLAGS@", "\n".join(map(flags_case, commands)))
        .replace("@VALUES@", "\n".join(value_cases(commands, sets)))
    )


def built_in_sets() -> list[str]:
    """Without the insecure rings of the tests, or a rival's version of a set."""
    folder = Path(__file__).resolve().parents[1] / "configs" / "sets"
    names = {re.sub(r"-(ship|paco)$", "", path.stem) for path in folder.glob("*.ini")}
    return sorted(name for name in names if not name.startswith("tiny"))


def main(binary: str, folder: str) -> None:
    names = re.findall(r"^  (\w+) ", output_of(binary, "--help"), re.MULTILINE)
    commands = [read_command(binary, name) for name in names]
    (Path(folder) / "tutti.1").write_text(man_page(commands))
    (Path(folder) / "tutti.bash").write_text(completion(commands, built_in_sets()))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
