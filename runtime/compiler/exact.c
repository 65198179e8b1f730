/* A formula is lowered at each run. So compiling only finds that it can be, and what that costs. */
#include "runtime/compiler/exact.h"

#include "runtime/compiler/passes/cost.h"
#include "runtime/params/tiers.h"
#include "runtime/sets/resolve.h"
#include "runtime/words/groves.h"
#include "runtime/words/run.h"

static bool take_set(tutti_program *p, struct target target, struct fault *fault) {
    struct recipe recipe;
    if (target.bits != 0 || target.agreement != 0)
        return fail(fault, FAULT_INVALID,
                    "an exact program has no error, and so takes no bits and no agreement");
    if (!target.set)
        return recipe_load(&recipe, "WORDS", fault) && recipe_resolve(&recipe, &p->set, fault);
    p->set = *target.set;
    return require_words(&p->set, fault);
}

static bool assess(tutti_program *p, struct fault *fault) {
    struct estimator estimator;
    p->needs = usual_needs(&p->set);
    bool assessed = estimator_open(&estimator, &p->set, fault) &&
                    typical_run(&p->formula, &p->set, &p->code, fault) &&
                    assess_code(&estimator, p, 0, fault);
    estimator_close(&estimator);
    nodes_free(&p->code);
    p->code = (struct nodes){0};
    return assessed;
}

bool compile_exact(tutti_program *p, struct target target, struct fault *fault) {
    struct formula *f = &p->formula;
    p->is_compiled =
        (f->outputs.count || fail(fault, FAULT_INVALID, "the program has no output; mark one")) &&
        take_set(p, target, fault) && (!f->forest || make_groves(f->forest, &p->set, fault)) &&
        assess(p, fault);
    if (p->is_compiled)
        p->validity = EXACT_VALIDITY;
    return p->is_compiled;
}
