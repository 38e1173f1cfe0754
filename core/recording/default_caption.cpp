#include "core/recording/default_caption.h"

#include "core/data/number_text.h"
#include "core/recording/access.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

template <class Test>
std::vector<std::uint64_t> itemsWhere(const Trace& trace, const Step& step, GroupIndex group, Test test) {
    std::vector<bool> chosen(trace.groupSize);
    for (const Event& event : trace.eventsOf(step)) {
        if (event.group == group && test(event)) {
            chosen[event.item.value] = true;
        }
    }
    std::vector<std::uint64_t> items;
    for (std::size_t item = 0; item < chosen.size(); ++item) {
        if (chosen[item]) {
            items.push_back(item);
        }
    }
    return items;
}

/// Whether two values are the same numbers, whatever their types.
bool holdSameNumbers(const ValueType& type, std::span<const std::byte> bytes, const ValueType& otherType,
                     std::span<const std::byte> otherBytes) {
    if (type.shape != ValueType::Shape::Number || otherType.shape != ValueType::Shape::Number) {
        return std::ranges::equal(bytes, otherBytes);
    }
    bool same = type.lanes == otherType.lanes;
    for (std::size_t lane = 0; same && lane < type.lanes; ++lane) {
        const Scalar one = Scalar::fromBytes(type.scalar, &bytes[lane * sizeOf(type.scalar)]);
        const Scalar other = Scalar::fromBytes(otherType.scalar, &otherBytes[lane * sizeOf(otherType.scalar)]);
        same = one == other || one.toDouble() == other.toDouble();
    }
    return same;
}

class StepDescriber {
public:
    StepDescriber(const ProgramMap& program, const Trace& trace, const Step& step, GroupIndex group, std::string whose)
        : m_program(program), m_trace(trace), m_step(step), m_group(group), m_whose(std::move(whose)) {}

    [[nodiscard]] std::string describe() const {
        const Event* main = nullptr;
        for (const Event& event : m_trace.eventsOf(m_step)) {
            if (event.group == m_group &&
                (main == nullptr ||
                 (event.site != main->site ? weightOf(event) >= weightOf(*main) : weightOf(event) > weightOf(*main)))) {
                main = &event;
            }
        }
        if (main == nullptr) {
            return "this work-group is idle";
        }
        const auto items = itemsWhere(m_trace, m_step, m_group, [&](const Event& event) {
            return event.site == main->site && event.fault == main->fault;
        });
        if (m_program.statements[m_step.statement].kind == Statement::Kind::Entry) {
            return subjectAndVerb(items, "takes", "take") + " the kernel's arguments";
        }
        return main->fault != Fault::None ? describeFault(*main, items) : describeEvent(*main, items);
    }

private:
    /// "work-item 0 adds", "work-items 0–3 each add". The verb is given for one work-item and for several.
    [[nodiscard]] std::string subjectAndVerb(std::span<const std::uint64_t> items, std::string_view one,
                                             std::string_view several) const {
        return fmt::format("{}{} {}", listItems(items), m_whose, items.size() == 1 ? one : several);
    }

    /// What says most about a statement.
    [[nodiscard]] int weightOf(const Event& event) const {
        if (event.fault != Fault::None) {
            return 6;
        }
        switch (m_program.sites[event.site].kind) {
        case SiteKind::Runaway:
        case SiteKind::DivisionByZero:
        case SiteKind::DivisionOverflow:
        case SiteKind::MissingReturn:
        case SiteKind::FailedAssertion:
        case SiteKind::ImageMisuse:
        case SiteKind::Barrier:
            return 5;
        case SiteKind::Atomic:
        case SiteKind::Collective:
        case SiteKind::CopyStart:
            return 4;
        case SiteKind::Store:
            return 3;
        case SiteKind::Assign:
        case SiteKind::Condition:
            return 2;
        case SiteKind::Read:
        case SiteKind::Leave:
            return 0;
        default:
            return 1;
        }
    }

    [[nodiscard]] std::string describeFault(const Event& event, std::span<const std::uint64_t> items) const {
        const Site& site = m_program.sites[event.site];
        const std::string who =
            writesMemory(site) ? subjectAndVerb(items, "writes", "write") : subjectAndVerb(items, "reads", "read");
        if (event.fault == Fault::Wild) {
            return fmt::format("{} {} through a pointer that points to nothing", who, site.text);
        }
        if (event.fault == Fault::Dangling) {
            return fmt::format("{} {} through a pointer to a variable that is gone", who, site.text);
        }
        if (event.fault == Fault::Misaligned) {
            return fmt::format("{} {} at a misaligned address", who, site.text);
        }
        if (event.fault == Fault::Subobject) {
            return fmt::format("{} {} with an index out of range", who, site.text);
        }
        return fmt::format("{} {}, {} of {}", who, site.text, event.offset < 0 ? "before the start" : "past the end",
                           m_program.objects[event.object].name);
    }

    [[nodiscard]] std::string describeEvent(const Event& event, std::span<const std::uint64_t> items) const {
        const Site& site = m_program.sites[event.site];
        const auto each = [&](std::string_view one, std::string_view several, std::string_view rest) {
            return fmt::format("{} {}", subjectAndVerb(items, one, several), rest);
        };
        switch (site.kind) {
        case SiteKind::Barrier:
            return describeBarrier(site, items);
        case SiteKind::Store:
        case SiteKind::Assign:
            return describeWrite(event, items);
        case SiteKind::Condition:
            return describeCondition(event, items.size());
        case SiteKind::Load:
            return each("reads", "each read", site.text);
        case SiteKind::Atomic:
            return each("applies", "each apply",
                        fmt::format("{} to {}", site.operation, m_program.objects[event.object].name));
        case SiteKind::Collective:
            return each("passes its value", "share their values", "through " + site.operation);
        case SiteKind::CopyStart:
            return each("starts", "start", "an asynchronous copy");
        case SiteKind::CopyWait:
            return each("waits", "wait", "for the copy to finish");
        case SiteKind::Fence:
            return each("passes", "pass", "a memory fence");
        case SiteKind::DivisionByZero:
            return each("divides", "divide", "by zero in " + site.text);
        case SiteKind::DivisionOverflow:
            return each("divides", "divide", "the lowest number by -1 in " + site.text);
        case SiteKind::MissingReturn:
            return each("gets", "get", "no value from " + site.text);
        case SiteKind::FailedAssertion:
            return each("fails", "fail", site.text);
        case SiteKind::ImageMisuse:
            return each("calls", "call", fmt::format("{} on {} in a way that is undefined", site.operation, site.text));
        case SiteKind::Runaway:
            return each("is", "are", "stopped in a loop that does not end");
        case SiteKind::Iterate:
            return each("goes", "go", "round the loop again");
        case SiteKind::Enter:
            return each("calls", "call", site.text);
        case SiteKind::Leave:
            return each("returns", "return", "from " + site.text);
        default:
            return each("runs", "run", m_program.statements[m_step.statement].text);
        }
    }

    [[nodiscard]] std::string describeBarrier(const Site& site, std::span<const std::uint64_t> items) const {
        const std::string_view scope = site.scope == Scope::SubGroup ? "sub-group" : "work-group";
        const std::string name = site.operation.starts_with("__") ? site.operation + "()" : "the barrier";
        if (m_step.divergent) {
            return fmt::format("only {} this barrier, which the whole {} must reach",
                               subjectAndVerb(items, "reaches", "reach"), scope);
        }
        if (site.masked) {
            return fmt::format("{} at {} for the other lanes of the mask", subjectAndVerb(items, "waits", "wait"),
                               name);
        }
        return fmt::format("every work-item waits at {} until its whole {} has arrived", name, scope);
    }

    [[nodiscard]] std::string describeCondition(const Event& tested, std::size_t testers) const {
        const auto passes = [&](const Event& event) { return event.site == tested.site && event.flags != 0; };
        const std::string& text = m_program.sites[tested.site].text;
        if (!m_whose.empty()) {
            return fmt::format("the test {} holds for {} of the {} work-items", text,
                               std::ranges::count_if(m_trace.eventsOf(m_step), passes),
                               m_trace.groups.size() * m_trace.groupSize);
        }
        const auto passing = itemsWhere(m_trace, m_step, m_group, passes);
        if (passing.size() == m_trace.groupSize && testers > 1) {
            return fmt::format("the test {} holds for every work-item", text);
        }
        return fmt::format("the test {} holds for {}", text, listItems(passing));
    }

    /// The memory and variables that a value was made from, as the program spells them.
    void collectOperands(const Event& event, std::vector<std::string>& operands) const {
        for (const EventIndex index : m_trace.valueSourcesOf(event)) {
            const Event& source = m_trace.events[index];
            const Site& site = m_program.sites[source.site];
            if (site.kind == SiteKind::Operation) {
                collectOperands(source, operands);
                continue;
            }
            const std::string name = nameOfTarget(source);
            if (source.carriesData == event.carriesData &&
                std::find(operands.begin(), operands.end(), name) == operands.end()) {
                operands.push_back(name);
            }
        }
    }

    [[nodiscard]] std::string nameOfTarget(const Event& event) const {
        const Site& site = m_program.sites[event.site];
        if (site.kind != SiteKind::Assign && site.kind != SiteKind::Read) {
            return site.text;
        }
        const Object& variable = m_program.objects[event.object];
        return variable.kind == Object::Kind::Result ? "the result of " + variable.function : variable.name;
    }

    /// What `target += ...` adds, as written: in `sum += a * b` that is not the operands. Empty for other statements.
    [[nodiscard]] std::string_view addendOf(const std::string& target) const {
        constexpr std::size_t longestAddend = 48;
        std::string_view text = m_program.statements[m_step.statement].text;
        const std::size_t sign = text.find("+=");
        if (sign == std::string_view::npos || trimBlanks(text.substr(0, sign)) != target) {
            return {};
        }
        text = trimBlanks(text.substr(sign + 2, text.find(';') - sign - 2));
        return text.size() <= longestAddend ? text : std::string_view();
    }

    /// A site names no operation for a conversion or a change of lanes, so only the values tell these from a copy.
    [[nodiscard]] bool passesOnUnchanged(const Event& write) const {
        const Site& site = m_program.sites[write.site];
        // A constant that data has chosen is a result, unlike one that stands in beyond an edge.
        if (write.valueLinks == 0) {
            return std::ranges::none_of(m_trace.addressSourcesOf(write),
                                        [&](EventIndex index) { return m_trace.events[index].carriesData; });
        }
        return std::ranges::all_of(m_trace.valueSourcesOf(write), [&](EventIndex index) {
            const Event& source = m_trace.events[index];
            const Site& from = m_program.sites[source.site];
            return holdSameNumbers(site.type, m_trace.writtenBy(write, site), from.type, m_trace.valueOf(source, from));
        });
    }

    [[nodiscard]] std::string describeWrite(const Event& event, std::span<const std::uint64_t> items) const {
        const Site& site = m_program.sites[event.site];
        const std::string target = nameOfTarget(event);
        std::vector<std::string> operands;
        bool copies = site.operation.empty();
        // Under `?:`, work-items may draw on different operands.
        for (const Event& each : m_trace.eventsOf(m_step)) {
            if (each.site == event.site && each.group == m_group && each.fault == event.fault) {
                collectOperands(each, operands);
                copies = copies && passesOnUnchanged(each);
            }
        }
        const auto sources = m_trace.valueSourcesOf(event);
        const bool combines = std::any_of(sources.begin(), sources.end(), [&](EventIndex source) {
            return m_program.sites[m_trace.events[source].site].kind == SiteKind::Operation;
        });
        const bool updates = std::erase(operands, target) != 0;
        const auto say = [&](std::string_view one, std::string_view several, std::string_view link) {
            const std::string list = listWords(operands);
            return link == "from" || link == "with"
                       ? fmt::format("{} {} {} {}", subjectAndVerb(items, one, several), target, link, list)
                       : fmt::format("{} {} {} {}", subjectAndVerb(items, one, several), list, link, target);
        };
        constexpr std::size_t mostOperandsNamed = 4;
        if (operands.size() > mostOperandsNamed && !updates) {
            return fmt::format("{} {} from {} values", subjectAndVerb(items, "computes", "each compute"), target,
                               operands.size());
        }
        if (operands.empty() || operands.size() > mostOperandsNamed) {
            return fmt::format("{} {}",
                               updates ? subjectAndVerb(items, "updates", "each update")
                                       : subjectAndVerb(items, "sets", "each set"),
                               target);
        }
        if (combines) {
            return say("combines", "each combine", "into");
        }
        if (const std::string_view addend = addendOf(target); site.operation == "+" && !addend.empty()) {
            return fmt::format("{} {} to {}", subjectAndVerb(items, "adds", "each add"), addend, target);
        }
        if (updates) {
            return say("updates", "each update", "with");
        }
        if (copies && operands.size() == 1) {
            return say("copies", "each copy", "to");
        }
        return say("computes", "each compute", "from");
    }

    const ProgramMap& m_program;
    const Trace& m_trace;
    const Step& m_step;
    GroupIndex m_group;
    std::string m_whose;
};

} // namespace

std::vector<std::uint64_t> activeItems(const Trace& trace, const Step& step, GroupIndex group) {
    return itemsWhere(trace, step, group, [](const Event&) { return true; });
}

bool groupsDiffer(const Trace& trace, const Step& step) {
    // For each work-item of a group: 1 if it takes part, and 2 more if its test holds.
    std::vector<std::uint8_t> parts(trace.groups.size() * trace.groupSize);
    for (const Event& event : trace.eventsOf(step)) {
        parts[trace.slotOf(event.group).value_or(0) * trace.groupSize + event.item.value] |= event.flags != 0 ? 3 : 1;
    }
    return !std::equal(parts.begin() + trace.groupSize, parts.end(), parts.begin());
}

std::string describeStep(const ProgramMap& program, const Trace& trace, const Step& step, GroupIndex group,
                         const std::string& whose) {
    return StepDescriber(program, trace, step, group, whose).describe();
}

} // namespace lanescope
