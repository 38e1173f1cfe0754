#pragma once

#include "core/analysis/check/byte_bits.h"
#include "core/program/dependence.h"
#include "core/program/plan.h"
#include "core/recording/finding.h"
#include "core/recording/group_log.h"

#include <map>
#include <memory>

namespace lanescope {

/// What checking a pass showed, besides findings.
struct PassCheck {
    std::size_t checkedGroups = 0;
    /// Groups saw or may have seen each other's writes. True as well if unchecked groups leave that open.
    bool groupsCommunicate = false;
    /// For each buffer, as BufferState::writtenBits.
    Table<BufferIndex, std::optional<Array>> writtenBits;
};

/// Groups whose logs must be at Level::Trace, to show if undefined values are used or in which rounds a loop races.
struct Doubt {
    GroupIndex group;
    /// Otherwise the one group stands for the rest.
    bool andAllLater = false;
};

/// What the shadows of a pass that raised no suspicion tell of all its groups.
struct Screened {
    /// For the buffers in which more bytes may have a value than before.
    std::map<BufferIndex, ByteBits> written;
    bool groupsCommunicate = false;
};

/// Finds faults in the logs of a run, slice by slice, and keeps none of them. Throws DeviceError on a damaged log.
class Checker {
public:
    /// Of a buffer's `initial`, only its presence matters.
    Checker(std::shared_ptr<const ProgramMap> program, const Table<BufferIndex, Buffer>& buffers,
            Dependences dependences = {});
    ~Checker();
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    /// Between passes. Gives what PassCheck::writtenBits would now be.
    Table<BufferIndex, std::optional<Array>> transfer(const std::vector<Transfer>& transfers);

    /// A pass that was begun and not ended is forgotten, with all that was found in it.
    /// `contents` is what the buffers hold, or absent for zeros.
    void beginPass(PassIndex index, const Pass& pass, const Table<BufferIndex, std::optional<Array>>& contents = {});
    /// Slices come in ascending order of group, at Level::Check or Level::Trace, and may leave groups out.
    /// A runaway loop in a slice is found like any other fault.
    void check(const LogSlice& slice);
    /// The first since the last call. To settle it, begin the pass again.
    std::optional<Doubt> takeDoubt();
    /// For a launch whose Status words name a runaway loop and whose logs were not checked.
    void reportRunaway(SiteId site, GroupIndex group, ItemIndex item);
    /// Whether nothing has been found or left undefined, in the pass under way or before it.
    [[nodiscard]] bool isSpotless() const;
    /// As the latest pass or transfer to end has left them.
    [[nodiscard]] const ByteBits& writtenBytesOf(BufferIndex buffer) const;
    /// The groups whose logs were not checked have passed the screen.
    void accept(Screened screened);
    /// If groups were left out, the buffers that they could have written count as written from here on.
    PassCheck endPass();

    /// Of the passes that have ended, one for each cause.
    [[nodiscard]] std::vector<Finding> findings() const;

private:
    struct Run;
    std::unique_ptr<Run> m_run;
};

} // namespace lanescope
