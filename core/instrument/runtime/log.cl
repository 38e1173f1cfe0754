// Writing events, as log_format.h lays them out, and keeping loops within their budget.

// The site of an access that is guarded but not logged.
#define LS_SILENT LS_END_SITE
#define LS_HEADER(site, detail, flags) ((site) | (uint)(detail) << 16 | (uint)(flags) << 28)
// Images lie in global memory here, and CLK_IMAGE_MEM_FENCE is the bit above that of its fence.
#define LS_FENCED(flags) (((flags) | ((flags) >> 1 & LS_GLOBAL_FENCE)) & (LS_LOCAL_FENCE | LS_GLOBAL_FENCE))
#define LS_WORDS(T) ((uint)(sizeof(T) + 3) / 4)

// Every chunk keeps room for a link to the next.
#define LS_LINK_WORDS 2
#define LS_SMALLEST_CHUNK 32U
#define LS_LARGEST_CHUNK 4096U

LS_HELPER bool ls_grow(LS_CONTEXT, uint words) {
    if (LS_STATUS(LS_STATUS_OVERFLOWED))
        return false;
    c->chunkWords = max(clamp(2 * c->chunkWords, LS_SMALLEST_CHUNK, LS_LARGEST_CHUNK), words + LS_LINK_WORDS);
    const uint chunk = atomic_add(&LS_STATUS(LS_STATUS_POOL_NEXT), c->chunkWords);
    if ((ulong)chunk + c->chunkWords > c->setup[LS_SETUP_LOG_WORDS]) {
        LS_STATUS(LS_STATUS_OVERFLOWED) = 1;
        return false;
    }
    c->log[c->position] = LS_LINK_SITE;
    c->log[c->position + 1] = chunk;
    c->position = chunk;
    c->limit = chunk + c->chunkWords;
    return true;
}

LS_FAST void ls_report_fault(LS_CONTEXT) {
    if (LS_LEVEL == LS_LEVEL_SCREEN)
        LS_STATUS(LS_STATUS_FAULTY_GROUP) = c->linearGroup + 1;
    else
        atomic_cmpxchg(&LS_STATUS(LS_STATUS_FAULTY_GROUP), 0, c->linearGroup + 1);
}

// Starts an event and gives the position of the words after its header, or 0 if it is not being logged.
LS_FAST uint ls_event(LS_CONTEXT, uint header, uint words) {
#if LS_LEVEL == LS_LEVEL_GUARD
    return 0;
#elif LS_LEVEL == LS_LEVEL_SCREEN
    // The events that the screen has a rule for never come here.
    ls_report_fault(c);
    return 0;
#else
    if (c->position + 1 + words + LS_LINK_WORDS > c->limit && !ls_grow(c, 1 + words))
        return 0;
    const uint at = c->position;
    c->log[at] = header;
    c->position = at + 1 + words;
    return at + 1;
#endif
}

LS_FAST_HELPER void ls_finish(LS_CONTEXT, volatile global uint* reached) {
    for (uint word = 0; reached && word < LS_REACHED_WORDS; ++word)
        if (c->reached[word] & ~reached[word])
            atomic_or(reached + word, c->reached[word]);
    LS_LOGGED(c->log[c->position] = LS_END_SITE);
}

LS_FAST_HELPER void ls_mark(LS_CONTEXT, uint site, uint detail, uint flags) {
    ls_event(c, LS_HEADER(site, detail, flags), 0);
}

LS_FAST void ls_put_pair(LS_CONTEXT, uint at, uint first, uint second) {
    if (at) {
        c->log[at] = first;
        c->log[at + 1] = second;
    }
}

LS_FAST_HELPER void ls_log_fault(LS_CONTEXT, uint site) {
    ls_report_fault(c);
    ls_mark(c, site, 0, 0);
}

#define LS_VALUE(T) \
    LS_INLINE void ls_put_##T(LS_CONTEXT, uint at, T value) { \
        union { \
            T value; \
            uint words[LS_WORDS(T)]; \
        } parts; \
        parts.words[LS_WORDS(T) - 1] = 0; \
        parts.value = value; \
        if (at) \
            for (uint i = 0; i < LS_WORDS(T); ++i) \
                c->log[at + i] = parts.words[i]; \
    } \
    LS_HELPER void ls_note_##T(LS_CONTEXT, uint site, T value) { \
        ls_put_##T(c, ls_event(c, site, LS_WORDS(T)), value); \
    }

// The loop's Runaway site follows its Iterate site.
LS_FAST_HELPER bool ls_spend_budget(LS_CONTEXT, uint site, uint cost) {
    const uint runawaySite = site + 1;
    c->budget += c->allowance;
    LS_TRACE(ls_event(c, site, 0));
    bool stop = LS_LEVEL != LS_LEVEL_SCREEN && runawaySite == c->setup[LS_SETUP_CAPPED_LOOP] &&
                ++c->cappedIterations >= c->setup[LS_SETUP_LOOP_CAP];
    if (c->budget < cost) {
        stop = true;
        if (atomic_cmpxchg(&LS_STATUS(LS_STATUS_RUNAWAY_SITE), 0, runawaySite + 1) == 0) {
            LS_STATUS(LS_STATUS_RUNAWAY_GROUP) = c->linearGroup;
            LS_STATUS(LS_STATUS_RUNAWAY_ITEM) = c->item;
        }
    }
    // Once one work-item has run away, the others need not use up their own budgets.
    if ((LS_LEVEL == LS_LEVEL_SCREEN || ++c->iterations % 256 == 0) && LS_STATUS(LS_STATUS_RUNAWAY_SITE))
        stop = true;
#ifdef LS_TRACED_ITERATIONS
    if (c->iterations > LS_TRACED_ITERATIONS) {
        LS_STATUS(LS_STATUS_OVERFLOWED) = 1;
        stop = true;
    }
#endif
    c->budget -= cost;
    c->allowance = LS_ALLOWANCE(c->budget);
    c->budget -= c->allowance;
    if (stop) {
        ls_mark(c, runawaySite, 0, 0);
        c->skip = LS_STOPPED;
    }
    return !stop;
}

// Ends one iteration, and says whether there may be another.
#if LS_LEVEL != LS_LEVEL_SCREEN
#define ls_iterate ls_spend_budget
#else
#define ls_iterate(c, site, cost) \
    (LS_USUALLY(c->allowance >= (cost)) ? (c->allowance -= (cost), true) : ls_spend_budget(c, site, cost))
#endif
