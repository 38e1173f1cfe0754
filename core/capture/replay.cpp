#include "core/capture/replay.h"

#include "core/capture/buffer_names.h"
#include "core/capture/kept_reads.h"
#include "core/capture/stored_data.h"
#include "core/experiment/plan/arguments.h"
#include "core/program/pointer_offsets.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

namespace lanescope::capture {
namespace {

/// Of a group of one, two or three dimensions.
constexpr std::array<std::size_t, 3> modestExtents{256, 16, 4};

bool hasLargeDriversGroups(const journal::Launch& launch) {
    return launch.driverChoseGroups && launch.local[0] * launch.local[1] * launch.local[2] > modestExtents[0];
}

/// Thousands of work-items in a loop take too many steps to draw, and a kernel that ignores its groups loses nothing
/// by smaller ones.
bool takesModestGroups(const journal::Launch& launch, const KernelSignature& kernel) {
    using enum sketch::Unknown::Kind;
    const auto mentions = [&](std::initializer_list<sketch::Unknown::Kind> kinds) {
        return std::ranges::any_of(kernel.sketch.unknowns, [&](const sketch::Unknown& unknown) {
            return std::ranges::count(kinds, unknown.kind) > 0;
        });
    };
    return hasLargeDriversGroups(launch) && mentions({Counter, Changing}) &&
           !mentions({LocalId, GroupId, GroupSize, GroupCount}) &&
           std::ranges::none_of(kernel.sketch.uses, &sketch::Use::isLocal);
}

/// A size that the driver chose gives way on a device that does not allow it.
std::string groupExtentOf(const journal::Launch& launch, const KernelSignature& kernel, std::size_t axis) {
    if (takesModestGroups(launch, kernel)) {
        // It divides the range, since the kernel need not guard a tail.
        std::size_t extent = modestExtents.at(launch.dimensions - 1);
        while (launch.global.at(axis) % extent != 0) {
            --extent;
        }
        return std::to_string(extent);
    }
    if (!hasLargeDriversGroups(launch)) {
        return std::to_string(launch.local.at(axis));
    }
    const std::size_t items = launch.local[0] * launch.local[1] * launch.local[2];
    return fmt::format("device.max_group_size >= {} ? {} : {}", items, launch.local.at(axis),
                       std::gcd(launch.local.at(axis), modestExtents.at(launch.dimensions - 1)));
}

bool isUnfollowedRead(const journal::Entry& entry) {
    const auto* read = std::get_if<journal::Read>(&entry);
    return read != nullptr && read->isStale;
}

/// What follows the program's last look at its results is only tidying up.
std::span<const journal::Entry> commandsThatMatter(const Journal& journal) {
    const auto last = std::find_if(journal.commands.rbegin(), journal.commands.rend(), [](const journal::Entry& entry) {
        return std::holds_alternative<journal::Launch>(entry) ||
               (std::holds_alternative<journal::Read>(entry) && !isUnfollowedRead(entry));
    });
    return {journal.commands.begin(), last.base()};
}

class ReplayWriter {
public:
    ReplayWriter(const Journal& journal, const KernelFinder& kernelOf, NewFiles& files, spec::Definition& definition)
        : m_journal(journal), m_kernelOf(kernelOf), m_files(files), m_definition(definition),
          m_buffers(nameBuffers(journal, kernelOf)) {}

    void write() {
        for (const journal::Entry& command : commandsThatMatter(m_journal)) {
            std::visit([this](const auto& each) { add(each); }, command);
        }
        // Up to its last launch, the replay makes up for what is not captured. After that, it differs.
        for (const journal::Entry& command :
             std::span(m_journal.commands).subspan(commandsThatMatter(m_journal).size())) {
            if (isUnfollowedRead(command)) {
                keep(std::get<journal::Read>(command));
            }
        }
        if (auto reads = m_reads.store(m_journal, m_buffers, m_files); !reads.empty()) {
            m_definition.readBack = {.reads = std::move(reads)};
        }
        for (const auto& [id, buffer] : m_buffers) {
            const journal::Buffer& entry = m_journal.buffers.at(id);
            spec::Storage storage = m_firstWrites.contains(id) ? contentsOf(m_firstWrites[id]) : spec::Storage();
            storage.name = buffer.name;
            storage.data.type = std::string(nameOf(buffer.type));
            storage.data.size = elementsText(id, entry.bytes);
            if (const journal::Image& image = entry.image; image.width != 0) {
                storage.data.shape = {std::to_string(image.height), std::to_string(image.width)};
                storage.data.channels = std::to_string(image.format.channels());
            }
            storage.readOnly = entry.readOnly;
            storage.writeOnly = entry.writeOnly;
            m_definition.buffers.push_back(std::move(storage));
        }
    }

private:
    void add(const journal::Write& write) {
        const journal::Region& target = write.target;
        if (!m_buffers.contains(target.buffer)) {
            return;
        }
        if (!m_inUse.contains(target.buffer) && target.bytes == m_journal.buffers.at(target.buffer).bytes) {
            m_firstWrites[target.buffer] = write;
        } else {
            addWrite(target, {.contents = contentsOf(write)});
        }
    }

    void add(const journal::Copy& copy) {
        if (m_buffers.contains(copy.target.buffer)) {
            m_inUse.insert(copy.source.buffer);
            addWrite(copy.target, {.from = m_buffers.at(copy.source.buffer).name, .fromFirst = firstOf(copy.source)});
        }
    }

    void add(const journal::Read& read) {
        if (const journal::Region& source = read.source; !read.isStale && m_buffers.contains(source.buffer)) {
            keep(read);
            m_definition.result = {.buffer = m_buffers.at(source.buffer).name, .first = firstOf(source)};
            if (source.bytes != m_journal.buffers.at(source.buffer).bytes) {
                m_definition.result.length = elementsText(source.buffer, source.bytes);
            }
        }
    }

    void keep(const journal::Read& read) {
        const auto found = m_journal.readBacks.find(read.number);
        if (found != m_journal.readBacks.end() && m_buffers.contains(read.source.buffer)) {
            m_reads.add(found->second);
        }
    }

    /// A sub-buffer is a buffer of its own, copied from its parent before the launch and back after it. OpenCL lets a
    /// device do the same.
    void add(const journal::Launch& launch) {
        const KernelSignature& kernel = m_kernelOf(launch);
        spec::Step step{.kernel = kernel.name};
        for (std::size_t axis = 0; axis < launch.dimensions; ++axis) {
            step.items.emplace_back(std::to_string(launch.global.at(axis)));
            step.groupSize.emplace_back(groupExtentOf(launch, kernel, axis));
            if (std::ranges::any_of(launch.offset, std::identity())) {
                step.offset.emplace_back(std::to_string(launch.offset.at(axis)));
            }
        }
        std::vector<journal::Copy> copiesBack;
        for (const auto& [position, argument] : launch.arguments) {
            const KernelParameter& parameter = kernel.parameters.at(position);
            step.arguments.push_back({parameter.name, valuesOf(argument, parameter)});
            if (const auto offset = offsetParameterOf(kernel, position)) {
                step.arguments.push_back({kernel.parameters[*offset].name, {std::to_string(argument.offset)}});
            }
            if (parameter.kind == KernelParameter::Kind::Value || argument.buffer == 0) {
                continue;
            }
            m_inUse.insert(argument.buffer);
            if (const journal::Buffer& part = m_journal.buffers.at(argument.buffer); part.parent != 0) {
                const journal::Copy in{{part.id, 0, part.bytes}, {part.parent, part.origin, part.bytes}};
                add(in);
                if (!parameter.readOnly && !part.readOnly) {
                    copiesBack.push_back({in.source, in.target});
                }
            }
        }
        m_definition.steps.push_back(std::move(step));
        m_definition.result = {};
        m_reads.noteLaunch();
        for (const journal::Copy& copy : copiesBack) {
            add(copy);
        }
    }

    void add(const auto& /*noCommand*/) {}

    void addWrite(const journal::Region& target, spec::Write write) {
        m_inUse.insert(target.buffer);
        m_reads.noteWrite(target.buffer);
        write.contents.name = m_buffers.at(target.buffer).name;
        write.contents.data.size = elementsText(target.buffer, target.bytes);
        write.first = firstOf(target);
        m_definition.steps.push_back({.write = std::move(write)});
    }

    [[nodiscard]] spec::Storage contentsOf(const journal::Write& write) {
        const NamedBuffer& buffer = m_buffers.at(write.target.buffer);
        const Array values = arrayOfBytes(buffer.type, m_journal.dataOf(write));
        spec::Data data = storeValues(values, buffer.name, m_files);
        if (data.values && values.size() == 1) {
            return {.fill = *data.values};
        }
        return {.data = std::move(data), .repeat = values.bytes().size() < write.target.bytes};
    }

    [[nodiscard]] std::vector<spec::Text> valuesOf(const journal::Argument& argument,
                                                   const KernelParameter& parameter) const {
        if (parameter.kind == KernelParameter::Kind::Value) {
            std::string bytes = argument.value;
            bytes.resize(parameter.type.bytes);
            return spec::textsOfValue(parameter.type, std::as_bytes(std::span(bytes)));
        }
        if (parameter.kind == KernelParameter::Kind::Local) {
            return {spec::textOfLocalMemory(parameter.type, argument.size)};
        }
        if (parameter.kind == KernelParameter::Kind::Sampler) {
            return {argument.sampler.toString()};
        }
        if (parameter.kind == KernelParameter::Kind::Image && argument.buffer != 0) {
            return {m_buffers.at(argument.buffer).name, m_journal.buffers.at(argument.buffer).image.format.toString()};
        }
        return {argument.buffer == 0 ? "null" : m_buffers.at(argument.buffer).name};
    }

    [[nodiscard]] spec::Text elementsText(journal::Id buffer, std::uint64_t bytes) const {
        return std::to_string(bytes / sizeOf(m_buffers.at(buffer).type));
    }

    [[nodiscard]] spec::Text firstOf(const journal::Region& region) const {
        return region.offset == 0 ? spec::Text() : elementsText(region.buffer, region.offset);
    }

    const Journal& m_journal;
    const KernelFinder& m_kernelOf;
    NewFiles& m_files;
    spec::Definition& m_definition;
    std::map<journal::Id, NamedBuffer> m_buffers;
    /// Those that a step has named.
    std::set<journal::Id> m_inUse;
    /// What a buffer held, whole, before any step named it.
    std::map<journal::Id, journal::Write> m_firstWrites;
    KeptReads m_reads;
};

void noteOddities(const Journal& journal, const journal::Launch& launch, const KernelSignature& kernel,
                  std::set<std::string>& notes) {
    if (takesModestGroups(launch, kernel)) {
        notes.insert(fmt::format("The driver chose the group size of `{}`. The kernel does not depend on it, so the "
                                 "experiment has a smaller one that can be drawn.",
                                 launch.kernel));
    } else if (launch.driverChoseGroups) {
        notes.insert(fmt::format("The driver chose the group size of `{}`.", launch.kernel));
    }
    for (std::size_t axis = 0; axis < launch.dimensions; ++axis) {
        if (launch.global.at(axis) % std::max<std::size_t>(launch.local.at(axis), 1) != 0) {
            notes.insert(fmt::format("`{}` had a partial last group, which the experiment fills up.", launch.kernel));
        }
    }
    for (const auto& [position, one] : launch.arguments) {
        for (const auto& [otherPosition, other] : launch.arguments) {
            if (one.buffer == 0 || other.buffer == 0 || one.buffer == other.buffer) {
                continue;
            }
            const journal::Buffer& part = journal.buffers.at(one.buffer);
            const journal::Buffer& rest = journal.buffers.at(other.buffer);
            if (part.parent != 0 && (part.parent == rest.id || part.parent == rest.parent) &&
                part.origin < rest.origin + rest.bytes && rest.origin < part.origin + part.bytes) {
                notes.insert(fmt::format("`{}` takes a sub-buffer that overlaps another argument. OpenCL does not "
                                         "define writes to either, and the experiment keeps them apart.",
                                         launch.kernel));
            }
        }
    }
}

} // namespace

void writeReplay(const Journal& journal, const KernelFinder& kernelOf, NewFiles& files, spec::Definition& definition,
                 std::vector<std::string>& notes) {
    ReplayWriter(journal, kernelOf, files, definition).write();
    std::set<std::string> oddities;
    for (const journal::Launch* launch : journal.launches()) {
        noteOddities(journal, *launch, kernelOf(*launch), oddities);
    }
    if (std::ranges::any_of(std::span(journal.commands).subspan(commandsThatMatter(journal).size()),
                            isUnfollowedRead)) {
        oddities.insert("The program's last read saw a change that is not captured, such as a rectangular copy or a "
                        "launch that is left out, so the experiment's result may differ from it.");
    }
    notes.insert(notes.end(), oddities.begin(), oddities.end());
}

} // namespace lanescope::capture
