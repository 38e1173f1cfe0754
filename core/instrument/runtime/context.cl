// What each work-item of an instrumented kernel carries with it. The LS_ constants that are not defined in this
// folder come from log_format.h and from the program's objects.

#if defined(__NV_CL_C_VERSION) && LS_LEVEL != LS_LEVEL_TRACE
// NVIDIA's optimising assembler takes wrong branches after a loop that diverges around a call.
#define LS_HELPER static inline __attribute__((always_inline))
#else
// Branches inlined between barriers crash PoCL's optimiser, and make every compiler slow.
#define LS_HELPER static __attribute__((noinline))
#endif
#define LS_FUNCTION static

#if LS_LEVEL == LS_LEVEL_TRACE
#define LS_TRACE(call) call
#else
#define LS_TRACE(call)
#endif

#define LS_STOPPED UINT_MAX

// The field of a struct that a pointer was made from: a pointer to its start, and its bytes. Zero bytes for none.
typedef long2 ls_field;

// Memory objects are numbered by space: global, constant, local, private.
typedef struct {
    // PoCL gives each work-item its own copy only of the variables that are named on both sides of a barrier,
    // so private memory that is reached through pointers has to live here.
    uchar arena[LS_ARENA_BYTES + 1] __attribute__((aligned(LS_ARENA_ALIGNMENT)));
    global uchar* globals[LS_FIRST_CONSTANT + 1];
    constant uchar* constants[LS_FIRST_LOCAL - LS_FIRST_CONSTANT + 1];
    local uchar* locals[LS_FIRST_PRIVATE - LS_FIRST_LOCAL + 1];
#if LS_FIELD_SLOTS
    // One for each pointer variable, as nothing recurses.
    ls_field fields[LS_FIELD_SLOTS];
#endif
#if LS_GIVEN_SLOTS
    // Pointers to the variables whose memory the launch brings.
    long given[LS_GIVEN_SLOTS];
#endif
#if LS_LIFETIMES
    // For each private object, how often its life has ended or begun again. It is odd while the object is gone.
    uchar lives[LS_OBJECTS - LS_FIRST_PRIVATE];
#endif

    global const ulong* setup;
    global uint* log;
    local ulong* exchange;
    global uchar* footprints;
    uint footprintTable;
    uint reached[LS_REACHED_WORDS];

    ulong budget;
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

#define LS_CONTEXT private ls_context* c
#define LS_LIFE(object) c->lives[(object) - LS_FIRST_PRIVATE]

LS_HELPER void ls_begin(LS_CONTEXT, global const ulong* setup, global uint* log, local ulong* exchange,
                        global uchar* footprints, uint enqueuedGroup, uint item, uint groupSize, uint subGroupWidth) {
    c->setup = setup;
    c->log = log;
    c->exchange = exchange;
    c->footprints = footprints;
    c->footprintTable = (uint)setup[LS_SETUP_FOOTPRINT_TABLE];
    c->budget = setup[LS_SETUP_LOOP_BUDGET];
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
    global const ulong* ls_setup, global uint* ls_log, local ulong* ls_exchange_words, global uchar* ls_footprints, \
        global uint* ls_reached
#define LS_HANDLE_WORD(setup, argument, word) \
    ((uint)(setup)[LS_SETUP_OBJECT_BYTES + LS_OBJECTS + (argument) * LS_HANDLE_WORDS + (word)])
#define LS_BEGIN(subGroupWidth) \
    ls_begin(c, ls_setup, ls_log, ls_exchange_words, ls_footprints, get_group_id(0), \
             (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0), \
             get_local_size(0) * get_local_size(1) * get_local_size(2), subGroupWidth)

// The ids and sizes of the real launch, of which this may be a slice.
#define LS_IN_RANGE(dimension, value, otherwise) ((dimension) < 3 ? (ulong)(value) : (ulong)(otherwise))

LS_INLINE uint ls_get_work_dim(LS_CONTEXT) {
    return (uint)c->setup[LS_SETUP_DIMENSIONS];
}
LS_INLINE ulong ls_get_group_id(LS_CONTEXT, uint d) {
    return LS_IN_RANGE(d, c->group[d], 0);
}
LS_INLINE ulong ls_get_num_groups(LS_CONTEXT, uint d) {
    return LS_IN_RANGE(d, c->setup[LS_SETUP_GROUP_COUNTS + d], 1);
}
LS_INLINE ulong ls_get_global_offset(LS_CONTEXT, uint d) {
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
