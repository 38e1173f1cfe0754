// What each work-item of an instrumented kernel carries with it. The LS_ constants that are not defined in this
// folder come from log_format.h and from the program's objects.

#define LS_ROUND (1U << (LS_FLAG_BITS + LS_ITEM_BITS))
#define LS_STOPPED UINT_MAX

// The field of a struct that a pointer was made from: a pointer to its start, and its bytes. Zero bytes for none.
typedef long2 ls_field;

// What is indexed by object. Memory objects are numbered by space: global, constant, local, private.
typedef struct {
    // PoCL gives each work-item its own copy only of the variables that are named on both sides of a barrier,
    // so private memory that is reached through pointers has to live here, and a kernel ends by naming it.
    uchar arena[LS_ARENA_BYTES + 1] __attribute__((aligned(LS_ARENA_ALIGNMENT)));
#if LS_LEVEL == LS_LEVEL_SCREEN
    // For each byte of the arena, whether it has been declared and not set.
    uchar unset[LS_ARENA_BYTES + 1];
#endif
    global uchar* globals[LS_FIRST_CONSTANT + 1];
    constant uchar* constants[LS_FIRST_LOCAL - LS_FIRST_CONSTANT + 1];
    local uchar* locals[LS_FIRST_PRIVATE - LS_FIRST_LOCAL + 1];
#if LS_LIFETIMES
    // For each private object, how often its life has ended or begun again. It is odd while the object is gone.
    uchar lives[LS_OBJECTS - LS_FIRST_PRIVATE];
#endif
} ls_objects;

typedef struct {
#if LS_AVOIDS_CALLS
    // Apart, since an index that varies would keep the whole context in memory.
    private ls_objects* objects;
#else
    ls_objects objects[1];
#endif
#if LS_FIELD_SLOTS
    // One for each pointer variable, as nothing recurses.
    ls_field fields[LS_FIELD_SLOTS];
#endif
#if LS_GIVEN_SLOTS
    // Pointers to the variables whose memory the launch brings.
    long given[LS_GIVEN_SLOTS];
#endif

    global const ulong* setup;
    global uint* log;
    local ulong* exchange;
    global uchar* footprints;
    global ulong* shadows;
    // The work-item and its round, as the states of cells have them.
    uint localStamp;
    uint globalStamp;
    uint footprintTable;
    uint reached[LS_REACHED_WORDS];

    ulong budget;
    // What has been taken from the budget, to be spent without a look at the status.
    uint allowance;
    // Zero while the work-item is active. Otherwise the label that it idles until, or LS_STOPPED.
    uint skip;
    uint position;
    uint limit;
    uint chunkWords;
    uint serial;
    uint ballot;
    uint copies;
    // Whether the helper that was called last came to its end without a `return`.
    uint missedReturn;
    uint iterations;
    uint cappedIterations;

    uint item;
    uint groupSize;
    uint subGroupWidth;
    uint linearGroup;
    uint group[3];
} ls_context;

#if LS_AVOIDS_CALLS
#define LS_DECLARE_CONTEXT \
    ls_objects objects; \
    ls_context context; \
    context.objects = &objects
#define LS_NAME_OBJECTS (((volatile private uchar*)objects.arena)[LS_ARENA_BYTES] = 0)
#else
#define LS_DECLARE_CONTEXT ls_context context
#define LS_NAME_OBJECTS
#endif

#define LS_CONTEXT private ls_context* c
#define LS_STATUS(word) (((volatile global uint*)c->log)[word])
#define LS_ALLOWANCE(budget) \
    (LS_LEVEL == LS_LEVEL_SCREEN && !LS_STATUS(LS_STATUS_RUNAWAY_SITE) ? (uint)min(budget, 1UL << 14) : 0)
#define LS_LIFE(object) c->objects->lives[(object) - LS_FIRST_PRIVATE]

LS_FAST_HELPER void ls_begin(LS_CONTEXT, global const ulong* setup, global uint* log, local ulong* exchange,
                             global uchar* footprints, global ulong* shadows, uint enqueuedGroup, uint item,
                             uint groupSize, uint subGroupWidth) {
    c->setup = setup;
    c->log = log;
    c->exchange = exchange;
    c->footprints = footprints;
    c->shadows = shadows;
    c->localStamp = c->globalStamp = LS_ROUND | item << LS_FLAG_BITS;
#if LS_LEVEL == LS_LEVEL_SCREEN
    for (uint byte = 0; byte < LS_ARENA_BYTES; ++byte)
        c->objects->unset[byte] = 0;
#endif
    c->footprintTable = (uint)setup[LS_SETUP_FOOTPRINT_TABLE];
    c->allowance = LS_ALLOWANCE(setup[LS_SETUP_LOOP_BUDGET]);
    c->budget = setup[LS_SETUP_LOOP_BUDGET] - c->allowance;
    c->skip = c->serial = c->ballot = c->copies = c->iterations = c->cappedIterations = 0;
    c->item = item;
    c->groupSize = groupSize;
    c->subGroupWidth = subGroupWidth;
    for (uint word = 0; word < LS_REACHED_WORDS; ++word)
        c->reached[word] = 0;
#if LS_FIELD_SLOTS
    for (uint slot = 0; slot < LS_FIELD_SLOTS; ++slot)
        c->fields[slot] = 0;
#endif
#if LS_LIFETIMES
    for (uint object = LS_FIRST_PRIVATE; object < LS_OBJECTS; ++object)
        LS_LIFE(object) = 0;
#endif

    c->chunkWords = (uint)setup[LS_SETUP_FIRST_CHUNK_WORDS];
    c->position = LS_STATUS_WORDS + (enqueuedGroup * groupSize + item) * c->chunkWords;
    c->limit = c->position + c->chunkWords;

    const uint group = (uint)setup[LS_SETUP_FIRST_GROUP] + enqueuedGroup;
    const uint across = (uint)setup[LS_SETUP_GROUP_COUNTS];
    const uint down = (uint)setup[LS_SETUP_GROUP_COUNTS + 1];
    c->linearGroup = group;
    if (group < across) {
        c->group[0] = group;
        c->group[1] = c->group[2] = 0;
    } else {
        c->group[0] = group % across;
        c->group[1] = group / across % down;
        c->group[2] = group / across / down;
    }
    if (item == 0 && enqueuedGroup == 0)
        log[LS_STATUS_SUB_GROUP_WIDTH] = subGroupWidth;
}

#define LS_PARAMETERS \
    global const ulong* restrict ls_setup, global uint* ls_log, local ulong* ls_exchange_words, \
        global uchar* ls_footprints, global uint* ls_reached, global ulong* ls_shadows
#define LS_HANDLE_WORD(setup, argument, word) \
    ((uint)(setup)[LS_SETUP_OBJECT_BYTES + 2 * LS_OBJECTS + (argument) * LS_HANDLE_WORDS + (word)])
#define LS_BEGIN(subGroupWidth) \
    ls_begin(c, ls_setup, ls_log, ls_exchange_words, ls_footprints, ls_shadows, get_group_id(0), \
             (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0), \
             get_local_size(0) * get_local_size(1) * get_local_size(2), subGroupWidth)

// The ids and sizes of the real launch, of which this may be a slice.
#define LS_IN_RANGE(dimension, value, otherwise) ((dimension) < 3 ? (ulong)(value) : (ulong)(otherwise))

LS_FAST uint ls_get_work_dim(LS_CONTEXT) {
    return (uint)c->setup[LS_SETUP_DIMENSIONS];
}
LS_FAST ulong ls_get_group_id(LS_CONTEXT, uint d) {
    return LS_IN_RANGE(d, c->group[d], 0);
}
LS_FAST ulong ls_get_num_groups(LS_CONTEXT, uint d) {
    return LS_IN_RANGE(d, c->setup[LS_SETUP_GROUP_COUNTS + d], 1);
}
LS_FAST ulong ls_get_global_offset(LS_CONTEXT, uint d) {
    return LS_IN_RANGE(d, c->setup[LS_SETUP_GLOBAL_OFFSET + d], 0);
}
#define ls_get_local_id(c, d) ((ulong)get_local_id(d))
#define ls_get_local_size(c, d) ((ulong)get_local_size(d))
#define ls_get_enqueued_local_size(c, d) ls_get_local_size(c, d)
#define ls_get_global_size(c, d) (ls_get_num_groups(c, d) * ls_get_local_size(c, d))
#define LS_UNSHIFTED_ID(c, d) (ls_get_group_id(c, d) * ls_get_local_size(c, d) + ls_get_local_id(c, d))
#define ls_get_global_id(c, d) (LS_UNSHIFTED_ID(c, d) + ls_get_global_offset(c, d))
#define ls_get_local_linear_id(c) ((ulong)c->item)
#define ls_get_global_linear_id(c) \
    ((LS_UNSHIFTED_ID(c, 2) * ls_get_global_size(c, 1) + LS_UNSHIFTED_ID(c, 1)) * ls_get_global_size(c, 0) + \
     LS_UNSHIFTED_ID(c, 0))

LS_INLINE void ls_copy_bytes(private void* to, uint toOffset, private const void* from, uint fromOffset, uint bytes) {
    for (uint i = 0; i < bytes; ++i)
        ((private uchar*)to)[toOffset + i] = ((private const uchar*)from)[fromOffset + i];
}

LS_INLINE void ls_clear_bytes(private void* to, uint bytes) {
    for (uint i = 0; i < bytes; ++i)
        ((private uchar*)to)[i] = 0;
}
