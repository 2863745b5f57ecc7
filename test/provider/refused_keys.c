#include "refused_keys.h"

#include "support/vectors.h"

typedef struct search {
    const test_row *row;
    void (*visit)(const test_row *row, fc_bytes pub, int reason, void *arg);
    void *arg;
    size_t found;
} search;

static void try_vector(const vector *v, void *arg)
{
    search *s = arg;
    const fc_env env = { 0 };
    int reason = FC_R_PUBLIC_LENGTH;
    test_key point;
    fc_bytes pub;

    if (!vector_is(v, "Test", "Import") || !vector_is(v, "Result", "reject"))
        return;
    pub = vector_bytes(v, "Public");
    if (pub.len == s->row->curve->public_len)
        reason = (int)s->row->curve->import_public(&env, as_public(&point), pub.data);
    REQUIRE(reason != FC_OK);
    s->visit(s->row, pub, reason, s->arg);
    s->found++;
}

void each_refused_key(const test_row *row,
                      void (*visit)(const test_row *row, fc_bytes pub, int reason, void *arg),
                      void *arg)
{
    search s = { row, visit, arg, 0 };

    vectors_each(row->name, try_vector, &s);
    check_context("%s", row->name);
    REQUIRE(s.found > 0);
}

typedef struct choice {
    blob pub;
    int reason;
} choice;

static void keep(const test_row *row, fc_bytes pub, int reason, void *arg)
{
    if (pub.len == row->curve->public_len)
        *(choice *)arg = (choice){ blob_of(pub.data, pub.len), reason };
}

blob a_refused_key(const test_row *row, int *reason)
{
    choice kept = { 0 };

    each_refused_key(row, keep, &kept);
    REQUIRE(kept.pub.len > 0);
    *reason = kept.reason;
    return kept.pub;
}
