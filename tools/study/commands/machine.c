#include "tools/study/commands/machine.h"

#include "runtime/executor/seating.h"
#include "tools/study/calibrate.h"
#include "tools/study/machines.h"

bool open_machine(struct machine *machine, const struct arguments *arguments, bool measures,
                  struct fault *fault) {
    const char *path = text_of(arguments, FLAG_MACHINE, 0);
    if (path && given(arguments, FLAG_ISA))
        usage_error(
            "a description has its own costs; give --isa to tutti topo --save when you make it");
    if (path && given(arguments, FLAG_CPUS))
        usage_error("--cpus lists CPUs of this machine, so it takes no --machine");
    return topology_named(&machine->topology, path, fault) &&
           keep_listed_cpus(&machine->topology, text_of(arguments, FLAG_CPUS, 0), fault) &&
           isa_from_name(text_of(arguments, FLAG_ISA, 0), &machine->isa, fault) &&
           (path || !measures || calibrate(&machine->topology, machine->isa, fault));
}

bool open_plan(struct plan *plan, const struct machine *machine, const struct arguments *arguments,
               unsigned index, unsigned *threads, struct fault *fault) {
    *threads = (unsigned)number_of(arguments, FLAG_THREADS, index);
    return plan_open(plan, text_of(arguments, FLAG_PLAN, 0), &machine->topology, threads, fault);
}
