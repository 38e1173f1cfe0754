#pragma once

#include "core/analysis/check/byte_bits.h"
#include "core/analysis/check/shared_memory.h"
#include "core/program/dependence.h"
#include "core/recording/binding.h"
#include "core/recording/finding.h"

#include <map>
#include <set>

namespace lanescope {

/// Tells which faults merely follow from a value that an earlier fault left undefined. Within a work-item it goes by
/// what each site may depend on, since a check does not log variables; through memory it goes byte by byte.
class Consequences {
public:
    /// How an undefined value bears on a site.
    enum Bearing : std::uint8_t { None = 0, OnValue = 1, OnAddress = 2, OnRunning = 4 };

    Consequences(const ProgramMap& program, const Dependences& dependences, const Bindings& bindings,
                 std::size_t groupSize);

    void beginGroup(GroupIndex group);
    /// Whether anything is undefined, so that accesses must be followed.
    [[nodiscard]] bool any() const { return m_any; }

    /// What the work-item gets from the site is undefined. `own` is how something undefined bears on the site itself.
    void spoil(ItemIndex item, SiteId site, Bearing own = None);
    void spoilBytes(const Access& access);
    void follow(const Access& access);
    /// The work-items from `first` to `end` have met at a Collective.
    void share(SiteId site, std::uint32_t first, std::uint32_t end);

    /// Whether a fault of the current group may be due to something undefined.
    [[nodiscard]] bool explains(const Witness& fault) const;
    /// The same for a race, which is a consequence only if the access went to an undefined place.
    [[nodiscard]] bool misplaces(const Witness& access) const;

    /// A group has diverged or run away here, which makes its unset reads doubtful.
    void noteDerailment(SiteId site) { m_derailments.insert(site); }
    /// Whether a read is the cause of that, and so no consequence.
    [[nodiscard]] bool mayHaveDerailed(SiteId read);

    /// The bytes of an object that hold undefined values. Those of buffers outlast the pass.
    [[nodiscard]] const ByteBits& spoiledIn(ObjectId object) const { return m_spoiled[object]; }
    void inherit(ObjectId object, const ByteBits& spoiled);

private:
    /// The Bearings of one undefined value on each site.
    using Reach = Table<SiteId, std::uint8_t>;

    const Reach& reachOf(SiteId origin, Bearing own);
    void indexUsers();
    [[nodiscard]] std::size_t startOf(const Access& access) const;
    [[nodiscard]] static std::uint8_t bearingOf(const std::vector<const Reach*>& origins, SiteId site);

    const ProgramMap& m_program;
    const Dependences& m_dependences;
    const Bindings& m_bindings;
    std::map<Source, std::vector<std::pair<SiteId, Bearing>>> m_users;
    std::map<std::string, std::vector<SiteId>> m_sitesOfFunction;
    std::map<std::pair<SiteId, Bearing>, Reach> m_reaches;
    std::set<SiteId> m_derailments;

    bool m_any = false;
    GroupIndex m_group;
    Table<ItemIndex, std::vector<const Reach*>> m_ofItem;
    std::vector<const Reach*> m_ofGroup;
    /// A set bit is an undefined byte. Private memory has the bytes of each work-item in turn.
    Table<ObjectId, ByteBits> m_spoiled;
};

} // namespace lanescope
