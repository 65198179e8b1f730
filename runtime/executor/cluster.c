#include "runtime/executor/cluster.h"

#include <string.h>

static bool delivered(bool done, struct fault *fault) {
    return done || fail(fault, FAULT_SYSTEM,
                        "a message between ranks was lost; check the network and the other ranks");
}

static bool judge(const struct vote *vote, unsigned rank, struct claim wanted,
                  struct fault *fault) {
    const char *other = vote->claim.set != wanted.set   ? "another set"
                        : vote->claim.key != wanted.key ? "other keys"
                                                        : "other arguments";
    return (vote->claim.set == wanted.set && vote->claim.key == wanted.key &&
            vote->claim.details == wanted.details) ||
           fail(fault, FAULT_MISMATCH, "rank %u has %s than rank 0; give every rank the same", rank,
                other);
}

bool ranks_agree(tutti_runtime *runtime, bool succeeded, struct claim claim, struct fault *fault) {
    const struct transport *t = &runtime->transport;
    struct vote own, *votes = runtime->votes;
    if (!is_clustered(runtime))
        return succeeded;
    memset(&own, 0, sizeof own); /* every byte is sent, and this stack may have held a secret */
    own.claim = claim;
    own.succeeded = succeeded;
    if (!succeeded)
        fault_set(&own.fault, fault->kind, "%s", fault->message);
    if (!delivered(t->gather(t->context, &own, votes, sizeof own), fault))
        return false;
    for (unsigned rank = 0; rank < t->ranks; rank++)
        if (!votes[rank].succeeded)
            return fail(fault, votes[rank].fault.kind, "on rank %u: %.470s", rank,
                        votes[rank].fault.message);
    for (unsigned rank = 1; rank < t->ranks; rank++)
        if (!judge(&votes[rank], rank, votes[0].claim, fault))
            return false;
    return true;
}

bool ranks_end_call(tutti_runtime *runtime, bool succeeded, struct fault *fault) {
    if (!runtime || !is_clustered(runtime))
        return succeeded;
    return runtime_enter(runtime, fault) &&
           runtime_leave(runtime, ranks_agree(runtime, succeeded, (struct claim){0}, fault)) &&
           succeeded;
}

static bool take_from_root(tutti_runtime *runtime, void *bytes, size_t count, struct fault *fault) {
    const struct transport *t = &runtime->transport;
    return delivered(t->broadcast(t->context, bytes, count), fault);
}

/* Only rank 0 knows how many values a ciphertext has, so what it tells every rank has its facts. */
bool pass_message(tutti_runtime *runtime, const struct nodes *list, node_id id) {
    const struct transport *t = &runtime->transport;
    struct node *message = node_at(list, id);
    struct node *x = message->operation == OP_SEND ? node_at(list, message->inputs[0]) : message;
    size_t bytes = node_bytes(list->set, x);
    unsigned rank = (unsigned)message->rank;
    if (message->rank == EVERY_RANK)
        return take_from_root(runtime, &x->facts, sizeof x->facts, list->fault) &&
               take_from_root(runtime, x->rows, bytes, list->fault);
    return delivered(message->operation == OP_SEND ? t->send(t->context, rank, x->rows, bytes)
                                                   : t->receive(t->context, rank, x->rows, bytes),
                     list->fault);
}
