#pragma once

#include "core/analysis/check/consequences.h"
#include "core/analysis/check/overruns.h"
#include "core/recording/binding.h"

#include <set>
#include <span>

namespace lanescope {

/// What has been found so far, one entry for each cause.
struct Tally {
    /// A kind, the statement at fault, and what else tells causes apart, such as the object.
    using Key = std::tuple<FindingKind, StatementId, std::uint32_t>;

    std::map<Key, Finding> faults;
    RacePairs races;
    /// What seems to follow from an undefined value. It is reported only if nothing else is.
    std::map<Key, Finding> consequentFaults;
    RacePairs consequentRaces;
    Overruns overruns;
    /// What faulty stores were meant for, and so may have left unset: buffers, and other objects.
    std::set<std::variant<BufferIndex, ObjectId>> missedByStores;

    [[nodiscard]] bool isEmpty() const {
        return faults.empty() && races.empty() && consequentFaults.empty() && consequentRaces.empty();
    }
};

/// A work-item asks a broadcast or shuffle for a lane that is not one of the `lanes` there are, or that is absent.
struct BadLane {
    Witness reader;
    std::uint32_t lane = 0;
    std::uint32_t lanes = 0;
};

/// Counts the faults of one pass, and puts the first of each cause into words.
class Reporter {
public:
    Reporter(const ProgramMap& program, PassIndex index, const Pass& pass, const Bindings& bindings,
             Consequences& consequences, Tally& tally)
        : m_program(program), m_index(index), m_pass(pass), m_range(pass.range), m_bindings(bindings),
          m_consequences(consequences), m_tally(tally) {}

    // access_reports.cpp
    void faultyAccess(const Witness& access, logformat::Fault fault);
    /// An access whose index lies beyond a row or a field of `extent` elements.
    void badIndex(const Witness& access, std::int64_t index, std::uint32_t extent);
    /// An access that begins `offset` bytes into a field of `bytes`, and does not lie inside it.
    void fieldOverrun(const Witness& access, std::int32_t offset, std::uint32_t bytes);
    void readOnlyWrite(const Witness& write);
    /// What it gives is as undefined as an unset value, so it is a finding of that kind.
    void writeOnlyRead(const Witness& read);

    // image_reports.cpp
    void outsideImage(const Witness& access, std::int32_t x, std::int32_t y);
    void imageMisuse(const Witness& access, logformat::ImageMisuse misuse, const SamplerArgument& sampler);

    // undefined_reports.cpp
    void unsetRead(GroupIndex group, const UnsetRead& read);
    void divisionByZero(const Witness& division);
    void divisionOverflow(const Witness& division);
    void missingReturn(const Witness& call);
    void failedAssertion(const Witness& failure);
    void danglingPointer(const Witness& access);
    /// A shuffle is at fault only where its value has a `use`.
    void badLane(const BadLane& asked, std::optional<SiteId> use);
    void unevenBroadcast(const Witness& one, const Witness& other);

    // reporter.cpp
    void runaway(const Witness& stopped);

    // meeting_reports.cpp
    /// Of `expected` work-items, only those `present` came to the witness's barrier or collective. A `jump` took others
    /// past it.
    void divergence(const Witness& first, std::span<const std::uint64_t> present, std::size_t expected,
                    std::optional<SiteId> jump);
    /// The work-items that a warp function's mask names and that do not come. Without any, it lacks the caller.
    void unmetMask(const Witness& caller, std::uint32_t mask, std::span<const std::uint64_t> absent);
    /// Another site that they came to alone after `first`.
    void furtherDivergence(SiteId first, SiteId further);
    void unevenFlags(const Witness& one, const Witness& other);

    void unevenCopy(const Witness& one, const Witness& other);
    void unawaitedCopy(const Witness& start);
    void waitForNothing(const Witness& wait);

    /// A race, or a misuse of an asynchronous copy if one took part. Gives the pair that a race belongs to.
    RacePair* conflict(const Conflict& conflict, const Clock& clock);
    [[nodiscard]] bool knows(const Conflict& conflict) const { return m_tally.races.contains(pairKeyOf(conflict)); }

private:
    /// Where all the faults of one cause lie.
    enum class Span : std::uint8_t { Statement, Program };

    /// Counts one more, and gives the finding if it is new and so needs its words.
    Finding* count(FindingKind kind, const Witness& witness, std::uint32_t detail = 0, Span span = Span::Statement);
    Finding* countAccess(FindingKind kind, const Witness& access, Span span = Span::Statement);
    void outOfBounds(const Witness& access);
    Finding* countOverrun(const Witness& access);
    void noteMissedStore(const Witness& access, logformat::Fault fault);
    [[nodiscard]] std::variant<BufferIndex, ObjectId> memoryOf(ObjectId object) const;
    [[nodiscard]] std::string describeAccess(const Witness& access, std::string_view cell) const;
    [[nodiscard]] std::string cellOf(const Witness& access) const;
    [[nodiscard]] std::string describeSize(ObjectId object) const;
    [[nodiscard]] const ImageArgument& imageOf(ObjectId object) const;
    void copyConflict(Witness copy, Witness other, bool copyCameFirst);

    const ProgramMap& m_program;
    PassIndex m_index;
    const Pass& m_pass;
    NdRange m_range;
    const Bindings& m_bindings;
    Consequences& m_consequences;
    Tally& m_tally;
};

Witness witnessOf(Stamp stamp, const Clock& clock, ObjectId object = {}, std::int64_t offset = 0);

} // namespace lanescope
