#pragma once

#include "core/analysis/check/consequences.h"
#include "core/analysis/check/reporter.h"
#include "core/analysis/checker.h"
#include "core/recording/event_reader.h"

#include <set>

namespace lanescope {

/// Follows bytes that are undefined but may be copied and computed with: the unset lanes and fields of a value that
/// is read whole, and what a shuffle gives from a lane that is not there. They are a fault once they are used: in an
/// address or a condition, by an atomic or a reduction, or in what is written to a buffer.
class CarriedValues {
public:
    CarriedValues(const ProgramMap& program, const Dependences& dependences, Reporter& reporter,
                  Consequences& consequences, std::size_t groupSize);

    /// Only a log at Level::Trace has the assignments that this needs. In any other, it notes a doubt.
    void beginGroup(GroupIndex group, logformat::Level level);
    [[nodiscard]] bool any() const { return !m_origins.empty(); }
    [[nodiscard]] bool isLane(SiteId load) const { return m_dependences[load].isLane; }
    std::optional<Doubt> takeDoubt() { return std::exchange(m_doubt, std::nullopt); }

    /// Takes each event while there are any(), before the event is checked.
    void follow(RawEvent event, Stamp stamp);
    void carryUnset(const Access& load, std::span<const UnsetNumber> numbers);
    /// A work-item gets the value that another offered at the same Collective.
    void pass(SiteId site, ItemIndex from, ItemIndex to);
    void carryBadLane(const BadLane& asked);

    /// The unset reads of shared memory that turned out to be used. A race may yet explain them.
    std::vector<UnsetRead> takeUsedReads() { return std::exchange(m_usedReads, {}); }

private:
    struct Origin {
        std::variant<UnsetRead, BadLane> cause;
        /// As in UnsetNumber.
        bool isInactive = false;
        bool isReported = false;
    };

    /// Undefined bytes of a value.
    struct Gap {
        ByteRange bytes;
        std::uint32_t origin = 0;
    };
    using Gaps = std::vector<Gap>;

    struct Held {
        Gaps gaps;
        /// A site's event supplies each user once. If the user comes again, that site was in a branch not taken.
        std::vector<SiteId> servedUsers;
    };

    Gaps gather(const std::vector<Ingredient>& ingredients, Stamp user);
    void markServed(Stamp user);
    void hold(ItemIndex item, Source source, Gaps gaps);
    void use(const Gaps& gaps, Stamp user, Consequences::Bearing bearing);
    void report(const Origin& origin, SiteId user);
    void storeInBuffer(Gaps gaps, Stamp stamp);
    void decide(Gaps gaps, Stamp condition);
    static Gaps chosen(const Gaps& operands, const Site& choice, const std::uint32_t* words);

    [[nodiscard]] std::uint64_t addressOf(ObjectId object, ItemIndex item, std::uint64_t offset) const;
    [[nodiscard]] Gaps loadFrom(std::uint64_t address, std::uint32_t bytes) const;
    void storeAt(std::uint64_t address, std::uint64_t bytes, const Gaps& gaps);

    const ProgramMap& m_program;
    const Dependences& m_dependences;
    Reporter& m_reporter;
    Consequences& m_consequences;
    std::optional<Doubt> m_doubt;
    /// Shuffles that a traced group has stood for, each with whether the lane was absent or did not exist.
    std::set<std::pair<SiteId, bool>> m_followedShuffles;

    GroupIndex m_group;
    bool m_isTraced = false;
    std::vector<Origin> m_origins;
    Table<ItemIndex, std::map<Source, Held>> m_held;
    Table<ItemIndex, Gaps> m_offers;
    /// The origin of each undefined byte of private and local memory.
    std::map<std::uint64_t, std::uint32_t> m_memory;
    std::vector<UnsetRead> m_usedReads;
};

} // namespace lanescope
