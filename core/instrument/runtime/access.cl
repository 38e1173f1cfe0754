// Guarded loads and stores through pointers that name their object.

#define LS_BAD_INDEX_BIT (1L << 62)

#if LS_LIFETIMES
#define LS_LIFE_BITS(object) (((long)(LS_LIFE(object) / 2) << LS_POINTER_LIFE_SHIFT) & LS_POINTER_LIFE_MASK)
#define LS_TIMELESS(pointer) ((pointer) & ~LS_POINTER_LIFE_MASK)
#define LS_DANGLES(object, pointer) \
    ((object) >= LS_FIRST_PRIVATE && \
     (LS_LIFE(object) % 2 || ((pointer) & LS_POINTER_LIFE_MASK) != LS_LIFE_BITS(object)))
#else
#define LS_TIMELESS(pointer) (pointer)
#define LS_DANGLES(object, pointer) false
#endif

typedef struct {
    uint object;
    uint offset;
} ls_cell;

typedef struct {
    ls_cell cell;
    // Where the event's values go in the log.
    uint at;
    uint admitted;
} ls_access;

LS_INLINE ulong ls_object_of(long pointer) {
    return (((ulong)LS_TIMELESS(pointer) + (1UL << (LS_POINTER_OFFSET_BITS - 1))) >> LS_POINTER_OFFSET_BITS) - 1;
}

// Logs a faulty access up to its values.
LS_HELPER uint ls_refuse(LS_CONTEXT, long pointer, uint site, uint bytes, uint valueWords) {
    const bool badIndex = pointer >> 62 == 1;
    if (badIndex)
        pointer &= ~LS_BAD_INDEX_BIT;
    ulong object = ls_object_of(pointer);
    long offset = pointer;
    uint fault = LS_FAULT_WILD;
    if (object < LS_OBJECTS) {
        offset = LS_TIMELESS(pointer) - LS_POINTER(object);
        const bool inside = offset >= 0 && (ulong)offset + bytes <= c->setup[LS_SETUP_OBJECT_BYTES + object];
        fault = badIndex ? LS_FAULT_SUBOBJECT : inside ? LS_FAULT_MISALIGNED : LS_FAULT_OUT_OF_BOUNDS;
        if (LS_DANGLES(object, pointer))
            fault = LS_FAULT_DANGLING;
    } else {
        object = 0;
    }
    if (site == LS_SILENT)
        return 0;
    ls_report_fault(c);
    const uint at = ls_event(c, LS_HEADER(site, object, fault), 2 + valueWords);
    ls_put_pair(c, at, (uint)offset, (uint)(offset >> 32));
    return at ? at + 2 : 0;
}

// A negative offset looks like a huge one.
#define LS_OFFSET(object, pointer) ((ulong)(LS_TIMELESS(pointer) - LS_POINTER(object)))
#define LS_CELL(object, pointer) ((ls_cell){object, (uint)(pointer)})
#define LS_SIZE(object) \
    (ls_object_sizes[object] ? (ulong)ls_object_sizes[object] : c->setup[LS_SETUP_OBJECT_BYTES + (object)])
#define LS_HITS(object, pointer, bytes, alignment) \
    LS_USUALLY((object) < LS_OBJECTS && LS_OFFSET(object, pointer) < LS_SIZE(object) && \
               LS_OFFSET(object, pointer) + (bytes) <= LS_SIZE(object) && ((pointer) & ((alignment) - 1)) == 0 && \
               !LS_DANGLES(object, pointer))

// Each access names the object that it is expected to go to, or LS_OBJECTS. The screen suspects any other.
#define LS_EXPECTED(object, loops) ((loops) >= LS_LEAST_FAST_DEPTH ? (object) : LS_OBJECTS)
#if LS_LEVEL == LS_LEVEL_SCREEN
#define LS_SHORT_CUT(function) function
#define LS_ACCESS(helper) helper##_in
#else
#define LS_SHORT_CUT(function)
#define LS_ACCESS(helper) helper
#endif

LS_INLINE void ls_admit(LS_CONTEXT, private ls_access* access, long pointer, uint site, uint bytes, uint alignment,
                        uint valueWords) {
    const ulong object = ((ulong)LS_TIMELESS(pointer) >> LS_POINTER_OFFSET_BITS) - 1;
    access->cell = LS_CELL((uint)object, pointer);
    access->admitted = LS_HITS(object, pointer, bytes, alignment);
    access->at = 0;
    if (!access->admitted) {
        access->at = ls_refuse(c, pointer, site, bytes, valueWords);
    } else if (LS_LOGS && site != LS_SILENT) {
        const uint at = ls_event(c, LS_HEADER(site, object, 0), 1 + valueWords);
        if (at) {
            c->log[at] = (uint)pointer;
            access->at = at + 1;
        }
    }
}

// Notes a read or a write of a buffer, as footprint.h lays it out.
LS_FAST_HELPER void ls_tread(LS_CONTEXT, uint object, uint offset, uint bytes, uint site, bool writes) {
    global const ulong* entry = c->setup + c->footprintTable + object * LS_FOOTPRINT_WORDS;
    volatile global uint* writers = (global uint*)(c->footprints + entry[LS_FOOTPRINT_WRITERS]);
    volatile global uchar* reads = c->footprints + entry[LS_FOOTPRINT_READS];
    const uint shift = (uint)entry[LS_FOOTPRINT_SHIFT];
    if (!entry[LS_FOOTPRINT_READS])
        return;
    for (uint element = offset >> shift; element <= (offset + bytes - 1) >> shift; ++element) {
        if (writes) {
            writers[2 * element] = c->linearGroup + 1;
            writers[2 * element + 1] = (uint)c->setup[LS_SETUP_PASS_NUMBER] << 16 | site;
        } else if (!reads[element]) {
            reads[element] = 1;
        }
    }
}

#define LS_TREAD(a, T, writes) \
    if (a.object < LS_FIRST_LOCAL && c->footprintTable) \
    ls_tread(c, a.object, a.offset, sizeof(T), site, writes)

// Marks a pointer if the index that made it is beyond its row or field.
LS_FAST_HELPER long ls_check_index(LS_CONTEXT, uint site, long pointer, long index, ulong extent) {
    if (LS_USUALLY((ulong)index < extent))
        return pointer;
    if (site != LS_SILENT)
        ls_put_pair(c, ls_event(c, site, 2), (uint)index, (uint)(index >> 32));
    return pointer | LS_BAD_INDEX_BIT;
}

// Marks a pointer if an access through it would leave the field that it was made from.
LS_FAST_HELPER long ls_check_field(LS_CONTEXT, uint site, long pointer, uint bytes, ls_field field) {
    const long offset = pointer - field.x;
    if (field.y == 0 || pointer >> 62 == 1 || (offset >= 0 && offset + bytes <= field.y))
        return pointer;
    if (site != LS_SILENT)
        ls_put_pair(c, ls_event(c, site, 2), (uint)clamp(offset, (long)INT_MIN, (long)INT_MAX), (uint)field.y);
    return pointer | LS_BAD_INDEX_BIT;
}

// Volatile, so that a kernel that polls memory still sees it change, and one type may be read as another.
#define LS_GLOBAL(T, a) ((volatile global T*)(c->objects->globals[a.object] + a.offset))
#define LS_CONSTANT(T, a) ((constant T*)(c->objects->constants[a.object - LS_FIRST_CONSTANT] + a.offset))
#define LS_LOCAL(T, a) ((volatile local T*)(c->objects->locals[a.object - LS_FIRST_LOCAL] + a.offset))
#define LS_PRIVATE(T, a) \
    ((volatile private T*)(c->objects->arena + ls_arena_offsets[a.object - LS_FIRST_PRIVATE] + a.offset))

// A struct moves in words or bytes: assigning one through a cast pointer crashes Mesa 22's compiler.
#define LS_EACH_UNIT(T, UNIT, statement) \
    for (uint i = 0; i < sizeof(T) / sizeof(UNIT); ++i) \
    statement
#define LS_GET(SPACE, T, UNIT) LS_EACH_UNIT(T, UNIT, ((private UNIT*)&value)[i] = SPACE(UNIT, a)[i])
#define LS_SET(SPACE, T, UNIT) LS_EACH_UNIT(T, UNIT, SPACE(UNIT, a)[i] = ((private UNIT*)&value)[i])

#define LS_LOAD(T, UNIT, ALIGNMENT) \
    LS_FAST T ls_get_##T(LS_CONTEXT, uint site, ls_cell a) { \
        LS_TREAD(a, T, false); \
        T value; \
        if (a.object < LS_FIRST_CONSTANT) \
            LS_GET(LS_GLOBAL, T, UNIT); \
        else if (a.object < LS_FIRST_LOCAL) \
            LS_GET(LS_CONSTANT, T, UNIT); \
        else if (a.object < LS_FIRST_PRIVATE) \
            LS_GET(LS_LOCAL, T, UNIT); \
        else \
            LS_GET(LS_PRIVATE, T, UNIT); \
        ls_screen(c, a.object, a.offset, sizeof(T), LS_READ, false); \
        return value; \
    } \
    LS_HELPER T ls_load_##T(LS_CONTEXT, uint expected, uint site, long pointer) { \
        ls_access a; \
        ls_admit(c, &a, pointer, site, sizeof(T), ALIGNMENT, LS_LEVEL == LS_LEVEL_TRACE ? LS_WORDS(T) : 0); \
        T value; \
        if (a.admitted) \
            value = ls_get_##T(c, site, a.cell); \
        else \
            ls_clear_bytes(&value, sizeof(T)); \
        LS_TRACE(ls_put_##T(c, a.at, value)); \
        return value; \
    } \
    LS_SHORT_CUT(LS_FAST T ls_load_##T##_in(LS_CONTEXT, uint object, uint site, long pointer) { \
        if (object == LS_OBJECTS) \
            LS_APART(true, return ls_load_##T(c, object, site, pointer)); \
        if (LS_HITS(object, pointer, sizeof(T), ALIGNMENT)) \
            return ls_get_##T(c, site, LS_CELL(object, pointer)); \
        ls_report_fault(c); \
        T nothing; \
        ls_clear_bytes(&nothing, sizeof(T)); \
        return nothing; \
    })

#define LS_STORE(T, UNIT, ALIGNMENT) \
    LS_FAST bool ls_holds_##T(LS_CONTEXT, ls_cell a, T value) { \
        bool holds = a.object < LS_FIRST_CONSTANT || a.object >= LS_FIRST_LOCAL; \
        for (uint i = 0; holds && i < sizeof(T); ++i) \
            holds = ((private uchar*)&value)[i] == \
                    (a.object < LS_FIRST_CONSTANT ? LS_GLOBAL(uchar, a)[i] : LS_LOCAL(uchar, a)[i]); \
        return holds; \
    } \
    LS_FAST void ls_set_##T(LS_CONTEXT, uint site, ls_cell a, T value) { \
        LS_TREAD(a, T, true); \
        const bool repeatsValue = ls_holds_rival_value(c, a.object, a.offset, sizeof(T)) && \
                                  ls_holds_##T(c, a, value); \
        if (a.object < LS_FIRST_CONSTANT) \
            LS_SET(LS_GLOBAL, T, UNIT); \
        else if (a.object >= LS_FIRST_PRIVATE) \
            LS_SET(LS_PRIVATE, T, UNIT); \
        else if (a.object >= LS_FIRST_LOCAL) \
            LS_SET(LS_LOCAL, T, UNIT); \
        ls_screen(c, a.object, a.offset, sizeof(T), LS_WRITTEN, repeatsValue); \
    } \
    LS_HELPER void ls_store_##T(LS_CONTEXT, uint expected, uint site, long pointer, T value) { \
        ls_access a; \
        ls_admit(c, &a, pointer, site, sizeof(T), ALIGNMENT, LS_WORDS(T)); \
        ls_put_##T(c, a.at, value); \
        if (a.admitted) \
            ls_set_##T(c, site, a.cell, value); \
    } \
    LS_SHORT_CUT(LS_FAST void ls_store_##T##_in(LS_CONTEXT, uint object, uint site, long pointer, T value) { \
        if (object == LS_OBJECTS) \
            LS_APART(true, ls_store_##T(c, object, site, pointer, value)); \
        else if (LS_HITS(object, pointer, sizeof(T), ALIGNMENT)) \
            ls_set_##T(c, site, LS_CELL(object, pointer), value); \
        else \
            ls_report_fault(c); \
    })
