#include "core/experiment/plan/transfer.h"

#include <fmt/core.h>

namespace lanescope::spec {
namespace {

void checkCopy(const Transfer& transfer, const Buffer& target, const Buffer& source, const Place& place) {
    const std::size_t bytes = transfer.length * sizeOf(target.type);
    const std::size_t from = transfer.sourceFirst * sizeOf(source.type);
    const std::size_t to = transfer.first * sizeOf(target.type);
    if (from + bytes > source.length * sizeOf(source.type)) {
        refuse(place, fmt::format("This copy reads past the {} numbers of {}.", source.length, source.name));
    }
    if (transfer.source == transfer.target && from < to + bytes && to < from + bytes) {
        refuse(place, fmt::format("This copy reads and writes the same part of {}.", source.name));
    }
}

} // namespace

void addWrite(PlanDraft& draft, const Context& context, const Write& write, const Names& names) {
    const Plan& plan = draft.plan();
    const auto countOr = [&](const Text& text, std::size_t usual) {
        return text.empty() ? usual : countOf(text, names.values);
    };
    Storage contents = write.contents;
    Transfer transfer{.target = names.buffer({contents.name, contents.place}), .first = countOr(write.first, 0)};
    const Buffer& target = plan.buffers[transfer.target];
    transfer.length = countOr(contents.data.size, target.length - std::min(transfer.first, target.length));
    Contents values;
    if (!write.from.empty()) {
        const BufferIndex source = names.buffer(write.from);
        transfer.source = source;
        transfer.sourceFirst = countOr(write.fromFirst, 0);
        checkCopy(transfer, target, plan.buffers[source], contents.place);
    } else if (!contents.fill.empty()) {
        transfer.values = Array::filled(scalarOf(contents.fill, target.type, names.values), 1);
    } else {
        contents.data.type = std::string(nameOf(target.type));
        if (contents.repeat || !contents.data.pattern.empty()) {
            contents.data.size = std::to_string(transfer.length);
        }
        auto written = draftBuffer(context, contents, names.values);
        if (!written.initial) {
            refuse(contents.place, "A write needs one of: values, file, pattern, fill, from.");
        }
        values = std::move(written.initial);
        transfer.length = written.buffer.length;
    }
    if (transfer.first + transfer.length > target.length) {
        refuse(contents.place,
               fmt::format("This write reaches past the {} numbers of {}.", target.length, target.name));
    }
    draft.addTransfer(std::move(transfer), std::move(values));
}

} // namespace lanescope::spec
