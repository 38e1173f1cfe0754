#include "core/engine/fingerprint.h"

#include <boost/crc.hpp>
#include <fmt/core.h>

namespace lanescope {
namespace {

class Fingerprint {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }

    [[nodiscard]] std::string text() const { return fmt::format("crc-{:08x}", m_sum.checksum()); }

private:
    void add(std::uint64_t number) { m_sum.process_bytes(&number, sizeof number); }

    void add(std::span<const std::byte> bytes) {
        add(bytes.size());
        m_sum.process_bytes(bytes.data(), bytes.size());
    }

    void add(const std::string& text) { add(std::as_bytes(std::span(text))); }

    void add(const Buffer& buffer) {
        (*this)(buffer.name, std::string(nameOf(buffer.type)), buffer.length, buffer.initial.value_or(Array()).bytes());
    }

    void add(const Transfer& transfer) {
        (*this)(transfer.target.value, transfer.first, transfer.length, transfer.values.bytes(),
                transfer.source.value_or(transfer.target).value, transfer.sourceFirst);
    }

    void add(const PassArgument& argument) {
        if (const auto* buffer = std::get_if<BufferIndex>(&argument)) {
            add(buffer->value);
        } else if (const auto* local = std::get_if<LocalArgument>(&argument)) {
            add(local->bytes);
        } else if (const auto* value = std::get_if<ValueArgument>(&argument)) {
            add(std::span(value->bytes));
        } else if (const auto* image = std::get_if<ImageArgument>(&argument)) {
            (*this)(image->buffer.value, image->width, image->height, image->format.toString());
        } else if (const auto* sampler = std::get_if<SamplerArgument>(&argument)) {
            add(sampler->bits());
        }
    }

    void add(const Pass& pass) {
        (*this)(pass.transfers, pass.kernel, pass.arguments, pass.range.dimensions);
        for (std::size_t axis = 0; axis < pass.range.dimensions; ++axis) {
            (*this)(pass.range.global.at(axis), pass.range.local.at(axis), pass.range.offset.at(axis));
        }
    }

    template <class Element>
    void add(const std::vector<Element>& elements) {
        add(elements.size());
        for (const Element& element : elements) {
            add(element);
        }
    }

    boost::crc_32_type m_sum;
};

} // namespace

std::string fingerprintOf(const Plan& plan, const ProgramMap& program) {
    Fingerprint print;
    for (std::size_t position = 0; position < std::max(program.files.size(), plan.source.files.size()); ++position) {
        // The program's own files are taken from the plan, since the instrumenter adds to them.
        print((position < plan.source.files.size() ? plan.source.files : program.files)[position].text);
    }
    print(plan.source.options, plan.source.subGroupWidth);
    for (const Buffer& buffer : plan.buffers) {
        print(buffer);
    }
    for (const Pass& pass : plan.passes) {
        print(pass);
    }
    print(plan.closingTransfers);
    return print.text();
}

} // namespace lanescope
