#include "core/data/number_text.h"
#include "core/experiment/lessons.h"
#include "core/experiment/slips/slips.h"

#include <fmt/core.h>

namespace lanescope::spec {
namespace {

class KeyReview {
public:
    std::vector<Slip> slips;

    void input(const UserInput& declared) {
        // Its range also holds for what the user generates, and without contents it is random.
        const Data& data = declared.data;
        order(data.range);
        needs(data.column, "column", !data.file.empty(), "`file`", !data.values && data.pattern.empty());
        needs(data.seed, "seed", !data.values && data.file.empty(), "generated values", false);
        needs(declared.why, "why", !declared.allowed.empty(), "`allowed`", false);
    }

    void buffer(const Storage& storage) {
        const Data& data = storage.data;
        contents(storage, !storage.fill.empty() || !storage.step.empty());
        if (hasContents(data)) {
            const bool isSized = !data.size.empty() || !data.shape.empty();
            needs(storage.fill, "fill", isSized && data.pattern.empty() && !storage.repeat, "cells after the contents",
                  false);
            needs(flag(storage), "repeat", isSized, "`size`", false);
        }
    }

    void write(const Write& written) {
        contents(written.contents, true);
        if (const Text& type = written.contents.data.type; !type.empty()) {
            slips.push_back({type.place, "`type` does nothing in a write, which has its buffer's type."});
        }
    }

    void lesson(const Text& id) {
        if (!id.empty() && originOf(id.text) == Origin::Lesson && !isLesson(id.text)) {
            slips.push_back({id.place, fmt::format("There is no lesson {}.", quoteText(id.text))});
        }
    }

private:
    static bool hasContents(const Data& data) { return data.values || !data.file.empty() || !data.pattern.empty(); }
    static Text flag(const Storage& storage) { return {storage.repeat ? "true" : "", storage.place}; }

    /// A key for contents that were then forgotten leaves the buffer unwritten, unless something else fills it.
    void contents(const Storage& storage, bool isFilled) {
        const Data& data = storage.data;
        order(data.range);
        const bool staysUnwritten = !hasContents(data) && !isFilled;
        needs(data.column, "column", !data.file.empty(), "`file`", staysUnwritten);
        needs(data.seed, "seed", !data.pattern.empty(), "`pattern`", staysUnwritten);
        needs(data.range.empty() ? Text() : data.range[0], "range", !data.pattern.empty(), "`pattern`", staysUnwritten);
        needs(flag(storage), "repeat", hasContents(data), "contents", staysUnwritten);
    }

    /// Expressions may cross for some input, as [0, "n - 1"] does for none.
    void order(const std::vector<Text>& range) {
        if (range.empty()) {
            return;
        }
        const auto low = parseNumber(ScalarType::Double, range.front().text);
        const auto high = parseNumber(ScalarType::Double, range.back().text);
        if (low.misfit == Misfit::None && high.misfit == Misfit::None && low.value.toDouble() > high.value.toDouble()) {
            slips.push_back({range.front().place, "`range` takes its low end first.", true});
        }
    }

    void needs(const Text& value, std::string_view key, bool isMet, std::string_view what, bool changesRun) {
        if (!value.empty() && !isMet) {
            slips.push_back({value.place, fmt::format("`{}` does nothing without {}.", key, what), changesRun});
        }
    }
};

} // namespace

std::vector<Slip> idleKeys(const Definition& definition) {
    KeyReview review;
    if (definition.input) {
        review.input(*definition.input);
    }
    for (const Storage& storage : definition.buffers) {
        review.buffer(storage);
        if (definition.input && storage.name == definition.input->buffer) {
            review.slips.push_back({storage.place,
                                    fmt::format("The buffer {} hides the input, which has that name.", storage.name),
                                    true});
        }
    }
    for (const Step* step : stepsOf(definition)) {
        for (const Storage& storage : step->buffers) {
            review.buffer(storage);
        }
        if (step->write) {
            review.write(*step->write);
        }
    }
    review.lesson(definition.twin);
    for (const Limit& limit : definition.limits) {
        review.lesson(limit.see);
    }
    return std::move(review.slips);
}

} // namespace lanescope::spec
