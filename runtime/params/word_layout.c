#include "runtime/params/word_layout.h"

#include "kernels/scalar.h"

/* The most that leave no more than a quarter idle, unless a block of 64 planes then fills no part.
 */
unsigned lanes_for(const struct set *set, size_t count) {
    size_t lanes = count < most_lanes(set) ? (size_t)1 << bit_length(count - 1) : most_lanes(set);
    while (64 * lanes > set->slots && 4 * count < 3 * ((count + lanes - 1) / lanes * lanes))
        lanes /= 2;
    return (unsigned)lanes;
}

struct word_layout layout_of(const struct set *set, unsigned planes, size_t count) {
    unsigned lanes = lanes_for(set, count),
             period = planes * lanes < set->slots ? planes * lanes : set->slots;
    return (struct word_layout){
        count, planes, lanes, (unsigned)((count + lanes - 1) / lanes), planes * lanes / period,
        period};
}
