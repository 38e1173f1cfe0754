#include "core/analysis/check/race/barrier_gaps.h"

#include "core/analysis/phrases.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

/// Says what would end all the races of one cause.
class RaceRemedy {
public:
    RaceRemedy(const ProgramMap& program, const Race& race)
        : m_program(program), m_race(race), m_pair(*race.pairs.front()) {
        std::uint32_t flags = 0;
        for (const RacePair* pair : race.pairs) {
            flags |= flagOf(pair->space) | (pair->handover ? flagOf(pair->handover->space) : 0);
            m_spansGroups |= pair->relation == Conflict::Relation::OtherGroup;
        }
        m_flags = !fences(flags, FencedGlobal)  ? "CLK_LOCAL_MEM_FENCE"
                  : !fences(flags, FencedLocal) ? "CLK_GLOBAL_MEM_FENCE"
                                                : "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE";
    }

    [[nodiscard]] std::string text() const {
        const std::string_view scope = m_spansGroups ? "memory_scope_device" : "memory_scope_work_group";
        switch (m_race.cause) {
        case RaceCause::NarrowAtomic:
            return fmt::format("Use {} on {}.", scope, nameLines(m_program, narrowAtomicsOf(m_program, m_race)));
        case RaceCause::UnfencedSignal:
            return fenceTheSignal();
        case RaceCause::PlainGuess:
            return "Start from any guess, and take the next from what the compare-and-swap returns. A barrier in the "
                   "retry loop would diverge.";
        case RaceCause::PlainFlag:
            if (isCuda()) {
                return "Set and read the flag with atomics, and call __threadfence() between writing the data and "
                       "setting the flag.";
            }
            return fmt::format("Make the flag an atomic_int, set it with atomic_store and read it with atomic_load, "
                               "which order the data too. OpenCL C 1.2 has neither: use {} there.",
                               m_spansGroups ? "a second launch" : "a barrier");
        case RaceCause::LostUpdate:
            return "Use an atomic function such as atomic_add, or give each work-item its own cell and reduce them.";
        case RaceCause::SharedTarget:
            return "Give each work-item a cell of its own, or let only one of them write.";
        case RaceCause::AcrossGroups:
            return fmt::format("Only the end of a kernel waits for every work-group: {}.", separateTheGroups());
        case RaceCause::WrongFlag:
            return fmt::format("Pass {} to the barrier on {}.", m_flags,
                               nameLine(m_program, m_pair.barrier.value_or(SiteId())));
        case RaceCause::NoBarrier:
            break;
        }
        return addBarriersForAnySize();
    }

private:
    using Kind = BarrierGap::Kind;

    [[nodiscard]] bool isCuda() const { return m_program.language == Language::Cuda; }

    /// The call that would order the accesses, and who has to make it.
    [[nodiscard]] std::pair<std::string, std::string_view> barrierCall() const {
        if (isCuda() && m_pair.range.groupSize() >= lockstepWidth && reliesOnLockstep(m_program, m_race)) {
            return {"__syncwarp()", "every work-item of the sub-group"};
        }
        return {fmt::format("barrier({})", m_flags), "every work-item"};
    }

    [[nodiscard]] std::string namePlace(const BarrierGap& gap) const {
        const std::string from = nameLine(m_program, gap.from);
        const std::string to = nameLine(m_program, gap.to);
        if (gap.kind != Kind::IntoNextRound) {
            return from == to ? "between the two accesses on " + from : fmt::format("between {} and {}", from, to);
        }
        if (from == to) {
            return fmt::format("between one round of {} and the next", from);
        }
        return gap.loop ? fmt::format("at the end of the loop on {} (after {})",
                                      nameLine(m_program, m_program.loops[*gap.loop].location), from)
                        : fmt::format("between {} and the next run of {}", from, to);
    }

    [[nodiscard]] std::string addBarriers() const {
        std::vector<SiteId> inPlace;
        std::vector<SiteId> steps;
        std::vector<std::string> places;
        for (const BarrierGap& gap : fewestGapsOf(m_program, m_race)) {
            (gap.kind == Kind::InStatement ? inPlace : steps).push_back(gap.from);
            if (gap.kind != Kind::InStatement) {
                places.push_back(namePlace(gap));
            }
        }
        if (places.size() > 3) {
            places = {"after each of " + nameLines(m_program, steps)};
        }
        const auto [call, callers] = barrierCall();
        const std::string split = fmt::format("read into a private variable, call {}, and only then write.", call);
        if (places.empty() && inPlace.size() == 1) {
            return capitalised(split);
        }
        std::vector<std::string> sentences;
        if (!places.empty()) {
            sentences.push_back(fmt::format("Put {} {}, where {} reaches it.", call, listOnce(places), callers));
        }
        if (!inPlace.empty()) {
            sentences.push_back(fmt::format("On {}, {}", nameLines(m_program, inPlace), split));
        }
        return fmt::to_string(fmt::join(sentences, " "));
    }

    /// A launch of one group cannot show whether a larger one would share a buffer between groups.
    [[nodiscard]] std::string addBarriersForAnySize() const {
        if (m_pair.space == FencedLocal || m_pair.range.groupCount() > 1) {
            return addBarriers();
        }
        const std::vector<BarrierGap> gaps = fewestGapsOf(m_program, m_race);
        if (std::ranges::count(gaps, Kind::InStatement, &BarrierGap::kind) == std::ssize(gaps)) {
            return fmt::format("{}. A barrier will do only if there is never a second work-group. {}",
                               capitalised(separateTheGroups()), addBarriers());
        }
        return fmt::format("{} If several work-groups are to share cells of {}, no barrier will do: {}.", addBarriers(),
                           m_program.objects[m_pair.later.object].name, separateTheGroups());
    }

    /// Old values that others still read need a second buffer, and new ones that others read need a new launch.
    [[nodiscard]] std::string separateTheGroups() const {
        bool overwrites = false;
        std::vector<SiteId> barriers;
        Race unordered;
        for (const RacePair* pair : m_race.pairs) {
            if (pair->barrier) {
                barriers.push_back(*pair->barrier);
            } else {
                unordered.pairs.push_back(pair);
            }
        }
        std::vector<std::string> places;
        if (!barriers.empty()) {
            places.push_back("at the barrier on " + nameLines(m_program, barriers));
        }
        for (const BarrierGap& gap : fewestGapsOf(m_program, unordered)) {
            if (gap.kind != Kind::IntoNextRound && m_program.sites[gap.from].kind == SiteKind::Load) {
                overwrites = true;
            } else {
                places.push_back(namePlace(gap));
            }
        }
        const std::string split = "split the kernel into launches " + listOnce(places);
        const std::string buffer = "write the results to a second buffer";
        return !overwrites ? split : places.empty() ? buffer : fmt::format("{}, and {}", buffer, split);
    }

    [[nodiscard]] std::string fenceTheSignal() const {
        std::vector<std::string> sentences;
        bool fencesTheDevice = false;
        for (const bool sends : {true, false}) {
            std::vector<SiteId> atomics;
            bool needsBarrier = false;
            bool needsFence = false;
            for (const RacePair* pair : m_race.pairs) {
                const Handover handover = pair->handover.value_or(Handover());
                const Handover::Side& side = sends ? handover.sender : handover.receiver;
                if (side.flaw != Handover::Flaw::None) {
                    atomics.push_back(side.atomic);
                    const MemoryOrder order = m_program.sites[side.atomic].order;
                    needsFence |=
                        side.flaw != Handover::Flaw::NoBarrier || !(sends ? releases(order) : acquires(order));
                }
                needsBarrier |= side.needsBarrier;
            }
            if (atomics.empty()) {
                continue;
            }
            if (!needsFence) {
                sentences.push_back(
                    fmt::format("Put barrier({}) {} the atomic on {}, where every work-item reaches it.", m_flags,
                                sends ? "before" : "after", nameLines(m_program, atomics)));
                continue;
            }
            fencesTheDevice = m_spansGroups && !isCuda();
            const std::string fence =
                isCuda()        ? (m_spansGroups ? "__threadfence()" : "__threadfence_block()")
                : m_spansGroups ? fmt::format("atomic_work_item_fence({}, memory_order_{}, memory_scope_device)",
                                              m_flags, sends ? "release" : "acquire")
                                : fmt::format("mem_fence({})", m_flags);
            const std::string barrier =
                fmt::format(", with barrier({}) for the whole group {} that", m_flags, sends ? "before" : "after");
            sentences.push_back(fmt::format("Call {} {} the atomic on {}{}.", fence,
                                            sends ? "just before" : "just after", nameLines(m_program, atomics),
                                            needsBarrier ? barrier : ""));
        }
        if (fencesTheDevice) {
            sentences.emplace_back("OpenCL C 1.2 has no fence between work-groups: use a second launch there.");
        }
        return fmt::to_string(fmt::join(sentences, " "));
    }

    const ProgramMap& m_program;
    const Race& m_race;
    const RacePair& m_pair;
    std::string_view m_flags;
    bool m_spansGroups = false;
};

} // namespace

std::string remedyFor(const ProgramMap& program, const Race& race) {
    return RaceRemedy(program, race).text();
}

} // namespace lanescope
