#include "core/capture/buffer_names.h"

#include <fmt/core.h>

#include <set>

namespace lanescope::capture {
namespace {

class BufferNamer {
public:
    explicit BufferNamer(const Journal& journal) : m_journal(journal) {}

    void nameArguments(const journal::Launch& launch, const KernelSignature& kernel) {
        for (const auto& [position, argument] : launch.arguments) {
            const KernelParameter& parameter = kernel.parameters.at(position);
            if (argument.buffer != 0 &&
                (parameter.kind == KernelParameter::Kind::Buffer || parameter.kind == KernelParameter::Kind::Image)) {
                name(argument.buffer, parameter.name, parameter.type.scalar);
            }
        }
    }

    void nameRelatives() {
        for (const auto& [id, buffer] : m_journal.buffers) {
            nameAfter(id, buffer.parent, "whole");
        }
        for (std::size_t named = 0; named < m_buffers.size();) {
            named = m_buffers.size();
            for (const journal::Entry& command : m_journal.commands) {
                if (const auto* copy = std::get_if<journal::Copy>(&command)) {
                    nameAfter(copy->target.buffer, copy->source.buffer, "source");
                    nameAfter(copy->source.buffer, copy->target.buffer, "copy");
                }
            }
        }
    }

    std::map<journal::Id, NamedBuffer> finish() {
        for (const auto& [id, buffer] : m_journal.buffers) {
            requireWholeElements({id, 0, buffer.bytes});
            requireWholeElements({buffer.parent, buffer.origin, buffer.bytes});
        }
        for (const journal::Entry& command : m_journal.commands) {
            if (const auto* write = std::get_if<journal::Write>(&command)) {
                requireWholeElements(write->target);
            } else if (const auto* copy = std::get_if<journal::Copy>(&command)) {
                requireWholeElements(copy->target);
                requireWholeElements(copy->source);
            }
        }
        return std::move(m_buffers);
    }

private:
    void name(journal::Id id, const std::string& wanted, ScalarType type) {
        if (m_buffers.contains(id)) {
            return;
        }
        std::string free = wanted;
        for (int number = 2; !m_taken.insert(free).second; ++number) {
            free = fmt::format("{}_{}", wanted, number);
        }
        const journal::Image& image = m_journal.buffers.at(id).image;
        m_buffers[id] = {free, image.width != 0 ? image.format.type : type};
    }

    void nameAfter(journal::Id known, journal::Id other, const char* role) {
        if (other != 0 && m_buffers.contains(known)) {
            name(other, fmt::format("{}_{}", m_buffers[known].name, role), m_buffers[known].type);
        }
    }

    void requireWholeElements(const journal::Region& region) {
        const auto buffer = m_buffers.find(region.buffer);
        if (buffer != m_buffers.end() && (region.offset | region.bytes) % sizeOf(buffer->second.type) != 0) {
            buffer->second.type = ScalarType::UChar;
        }
    }

    const Journal& m_journal;
    std::map<journal::Id, NamedBuffer> m_buffers;
    /// An argument of "null" is a null pointer.
    std::set<std::string> m_taken{"null"};
};

} // namespace

std::map<journal::Id, NamedBuffer> nameBuffers(const Journal& journal, const KernelFinder& kernelOf) {
    BufferNamer namer(journal);
    for (const journal::Launch* launch : journal.launches()) {
        namer.nameArguments(*launch, kernelOf(*launch));
    }
    namer.nameRelatives();
    return namer.finish();
}

} // namespace lanescope::capture
