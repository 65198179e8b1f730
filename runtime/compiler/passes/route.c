#include "runtime/compiler/passes/route.h"

#include "sched/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Most values have the same condition at every point, and are kept once. Only the others take a
 * column, so a step's work does not grow with the values that are alive. */
enum { COLUMNS = 32, CHOICES = 4, NO_COLUMN = COLUMNS };

struct point {
    condition columns[COLUMNS + 1]; /* the last stays 0 */
    uint16_t origin;                /* the point before it, times CHOICES, plus the choice */
    double cost, rank;              /* an infinite cost marks one that was given up */
};

struct value {
    condition agreed; /* while it has no column */
    uint8_t column;
    uint32_t last_reader;
    size_t origins; /* where those of its step's points start */
};

struct search {
    struct route *route;
    struct value *values;
    uint32_t tenants[COLUMNS], last_uses[COLUMNS];
    struct point *points, *next;
    size_t count, next_count, width;
    uint16_t *index; /* of the next points by their hashes, from 1 */
    size_t index_size;
    ARRAY(uint16_t) origins;
};

/* ---- Ranking ---- */

static void rank_points(const struct search *s, struct point *points, size_t count) {
    for (struct point *p = points; p < points + count; p++) {
        p->rank = p->cost;
        for (unsigned column = 0; column < COLUMNS; column++)
            if (p->columns[column])
                p->rank -= s->route->worth(s->route->context, p->columns[column]);
    }
}

static int compare_ranks(const void *left, const void *right) {
    const struct point *a = left, *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->origin - b->origin;
}

static const struct point *best_point(const struct search *s) {
    const struct point *best = s->points;
    rank_points(s, s->points, s->count);
    for (const struct point *p = s->points; p < s->points + s->count; p++)
        best = p->rank < best->rank ? p : best;
    return best;
}

/* ---- Columns ---- */

/* Its value keeps that condition, and the points at which it has another are given up. */
static void vacate(struct search *s, unsigned column, condition agreed) {
    for (struct point *p = s->points; p < s->points + s->count; p++) {
        p->cost = p->columns[column] == agreed ? p->cost : INFINITY;
        p->columns[column] = 0;
    }
    s->values[s->tenants[column]].agreed = agreed;
    s->values[s->tenants[column]].column = NO_COLUMN;
    s->tenants[column] = s->last_uses[column] = 0;
}

static void vacate_if_agreed(struct search *s, unsigned column) {
    if (column == NO_COLUMN || !s->tenants[column])
        return;
    for (size_t i = 1; i < s->count; i++)
        if (s->points[i].columns[column] != s->points->columns[column])
            return;
    vacate(s, column, s->points->columns[column]);
}

/* If none is free, the value that has waited longest is decided as the best point has it. */
static unsigned column_for(struct search *s, uint32_t id, uint32_t now) {
    struct value *value = &s->values[id];
    if (!id)
        return NO_COLUMN;
    if (value->column == NO_COLUMN) {
        unsigned oldest = 0;
        for (unsigned column = 1; column < COLUMNS; column++)
            oldest = s->last_uses[column] < s->last_uses[oldest] ? column : oldest;
        if (s->tenants[oldest])
            vacate(s, oldest, best_point(s)->columns[oldest]);
        for (struct point *p = s->points; p < s->points + s->count; p++)
            p->columns[oldest] = value->agreed;
        s->tenants[value->column = (uint8_t)oldest] = id;
    }
    s->last_uses[value->column] = now;
    return value->column;
}

/* ---- One step ---- */

/* Of two ways to one point, the cheaper stays. */
static void reach(struct search *s, const struct point *point) {
    size_t place = XXH3_64bits(point->columns, sizeof point->columns) & (s->index_size - 1);
    for (; s->index[place]; place = (place + 1) & (s->index_size - 1)) {
        struct point *known = &s->next[s->index[place] - 1];
        if (memcmp(known->columns, point->columns, sizeof point->columns) == 0) {
            *known = point->cost < known->cost ? *point : *known;
            return;
        }
    }
    s->next[s->next_count++] = *point;
    s->index[place] = (uint16_t)s->next_count;
}

static bool apply(struct point *point, unsigned column, struct move move) {
    point->columns[column] = move.result;
    point->cost += move.cost;
    return move.result != 0;
}

/* The columns are those of x, of y and of the result. */
static void try_choice(struct search *s, uint32_t id, const unsigned columns[3], size_t from,
                       unsigned choice) {
    const struct route *r = s->route;
    const uint32_t values[] = {r->steps[id].x, r->steps[id].y, id};
    struct point point = s->points[from];
    point.origin = (uint16_t)(from * CHOICES + choice);
    for (unsigned i = 0; i < 2; i++)
        if (choice >> i & 1 && !apply(&point, columns[i],
                                      r->refresh(r->context, values[i], point.columns[columns[i]])))
            return;
    condition x = point.columns[columns[0]], y = values[1] ? point.columns[columns[1]] : x;
    if (!apply(&point, columns[2], r->take(r->context, id, x, y)))
        return;
    for (unsigned i = 0; i < 3; i++)
        if (s->values[values[i]].last_reader <= id)
            point.columns[columns[i]] = 0;
    reach(s, &point);
}

static void keep_next_points(struct search *s, uint32_t id) {
    struct point *spare = s->points;
    if (s->next_count > s->width) {
        rank_points(s, s->next, s->next_count);
        qsort(s->next, s->next_count, sizeof *s->next, compare_ranks);
    }
    s->points = s->next;
    s->next = spare;
    s->count = s->next_count < s->width ? s->next_count : s->width;
    s->values[id].origins = s->origins.count;
    for (size_t i = 0; i < s->count; i++)
        ARRAY_PUSH(s->origins, s->points[i].origin);
}

static void advance(struct search *s, uint32_t id) {
    const struct route_step *step = &s->route->steps[id];
    unsigned choices = !step->x ? 1 : step->y && step->y != step->x ? CHOICES : 2, columns[3];
    columns[0] = column_for(s, step->x, id);
    columns[1] = column_for(s, step->y, id);
    columns[2] = column_for(s, id, id);
    s->next_count = 0;
    for (s->index_size = 2; s->index_size < 2 * s->count * choices;)
        s->index_size *= 2;
    memset(s->index, 0, s->index_size * sizeof *s->index);
    for (unsigned choice = 0; choice < choices; choice++)
        for (size_t from = 0; from < s->count; from++)
            if (isfinite(s->points[from].cost))
                try_choice(s, id, columns, from, choice);
    keep_next_points(s, id);
    for (unsigned i = 0; i < 3 && s->count; i++)
        vacate_if_agreed(s, columns[i]);
}

/* ---- The path ---- */

static void note_last_readers(const struct search *s) {
    for (uint32_t id = 0; id <= s->route->count; id++) {
        s->values[id].column = NO_COLUMN;
        s->values[s->route->steps[id].x].last_reader =
            s->values[s->route->steps[id].y].last_reader = id;
    }
}

/* After the last step no value is alive, so there is one point. */
static void walk_back(const struct search *s) {
    size_t point = 0;
    s->route->cost = s->points->cost;
    for (size_t id = s->route->count; id > 0; id--) {
        unsigned origin = s->origins.at[s->values[id].origins + point];
        s->route->steps[id].refreshes = origin % CHOICES;
        point = origin / CHOICES;
    }
}

static bool search_all(struct search *s) {
    note_last_readers(s);
    for (uint32_t id = 1; id <= s->route->count && !s->route->dead_end; id++) {
        advance(s, id);
        s->route->dead_end = s->count ? 0 : id;
    }
    return !s->origins.failed;
}

bool find_route(struct route *route, struct fault *fault) {
    size_t width = route->effort / (route->count + 1);
    width = width < LEAST_POINTS ? LEAST_POINTS : width > MOST_POINTS ? MOST_POINTS : width;
    struct point *points = malloc(2 * width * CHOICES * sizeof *points);
    struct search s = {route,
                       calloc(route->count + 1, sizeof *s.values),
                       .points = points,
                       .count = 1,
                       .width = width,
                       .index = malloc(4 * width * CHOICES * sizeof *s.index)};
    route->dead_end = 0;
    if (points) {
        *points = (struct point){0};
        s.next = points + width * CHOICES;
    }
    bool searched = (points && s.values && s.index && search_all(&s)) ||
                    out_of_memory(fault, "placing the bootstraps");
    if (searched && !route->dead_end)
        walk_back(&s);
    free(s.origins.at);
    free(s.index);
    free(s.values);
    free(points);
    return searched && !route->dead_end;
}
