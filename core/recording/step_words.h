#pragma once

#include "core/recording/memory.h"
#include "core/recording/position.h"

namespace lanescope {

/// Reads the private variables of one group just after a step.
class VariableReader {
public:
    VariableReader(const Recording& recording, PassIndex pass, StepIndex step, GroupIndex group)
        : m_program(*recording.program), m_memory(recording, pass), m_step(step), m_group(group) {}

    struct Reading {
        std::string text;
        std::optional<EventIndex> writer;
    };

    [[nodiscard]] Reading read(ObjectId variable, std::uint64_t item) const;
    /// Of the variables with a name, the one that an item wrote last: loops often reuse a name.
    [[nodiscard]] std::optional<ObjectId> find(const std::string& name, std::span<const std::string> functions,
                                               std::uint64_t item) const;
    /// "2", or "0–3" from the first work-item to the last where they differ.
    [[nodiscard]] std::string summarise(ObjectId variable, std::span<const std::uint64_t> items) const;

    static bool isPlainVariable(const Object& object);

private:
    const ProgramMap& m_program;
    Memory m_memory;
    StepIndex m_step;
    GroupIndex m_group;
};

/// What there is to say of one step, in the first group in which something goes wrong or else the first that takes
/// part.
class StepWords {
public:
    /// The position must have a step. A `wanted` group goes first if it takes part.
    StepWords(const Recording& recording, Position position, std::optional<GroupIndex> wanted = {});

    struct Counter {
        std::string name;
        std::string value;
        /// The work-items agree on it.
        bool isShared = false;
    };

    [[nodiscard]] const std::vector<std::uint64_t>& items() const { return m_items; }
    /// Whether items() are those of one group only, and would be taken for those of all.
    [[nodiscard]] bool isOfOneGroup() const { return !m_whose.empty(); }
    /// The experiment's caption for the step, or null.
    [[nodiscard]] const Caption* caption() const;
    /// What "{name}" stands for in a caption.
    [[nodiscard]] std::optional<std::string> quote(const std::string& name) const;
    /// What the work-items do, told from the events. It starts in lower case.
    [[nodiscard]] std::string deed() const;
    /// What a loop around the step counts with. One that the work-items share goes first.
    [[nodiscard]] std::optional<Counter> counterOf(LoopId loop) const;

private:
    const Recording& m_recording;
    const Trace& m_trace;
    const Step& m_step;
    GroupIndex m_group;
    std::vector<std::uint64_t> m_items;
    /// " of group 2", or nothing.
    std::string m_whose;
    VariableReader m_variables;
    std::optional<std::uint32_t> m_markedBit;
};

} // namespace lanescope
