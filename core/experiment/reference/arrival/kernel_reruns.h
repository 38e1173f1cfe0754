#pragma once

#include "core/experiment/reference/arrival/inquiry.h"
#include "core/experiment/reference/arrival/kernel_arrival.h"

namespace lanescope::spec {

/// The buffers whose values a rerun may change, and how a result seems to depend on them.
struct VariedData {
    /// The longest comes first, and is the one whose positions are followed.
    std::vector<BufferIndex> buffers;
    /// A generous guess at the most inputs that go into one value of the result.
    double fanIn = 1;
};

/// Runs the kernels and their reference kernel side by side on other inputs.
class KernelReruns {
public:
    KernelReruns(const KernelReference& reference, VariedData data, const DeviceRuns& runs);

    /// The inquiry refers to this object. If `insists`, the two must agree to the last few digits.
    [[nodiscard]] Inquiry inquiry(bool isIdentical, bool insists) const;

    /// The reference's result once `make` has changed each varied buffer. Throws CannotTell.
    [[nodiscard]] Array referenceWith(const std::function<Array(const Array&)>& make) const;

private:
    [[nodiscard]] const Array& valuesOf(BufferIndex buffer) const;
    [[nodiscard]] const Array& followed() const { return valuesOf(m_data.buffers.front()); }
    [[nodiscard]] bool isFollowed(BufferIndex buffer) const;
    [[nodiscard]] Array inOrder(const std::optional<Array>& result) const;
    [[nodiscard]] Array referenceOn(const Replacements& replacements) const;
    [[nodiscard]] bool multiplies() const;
    [[nodiscard]] std::optional<Discrepancy> runWithOnly(const Sample& sample, double identity) const;
    [[nodiscard]] std::optional<Discrepancy> runWithFactors(const Share& share) const;
    [[nodiscard]] std::optional<Discrepancy> runWithTerms(const Share& share, bool isLastRound, bool isIdentical,
                                                          bool insists) const;
    void requireInputsToShow(const Replacements& replacements, const Array& wanted, double terms,
                             bool isIdentical) const;
    [[nodiscard]] double scaleOf(const Array& result, std::size_t position) const;
    [[nodiscard]] double effectOfOneInput(Replacements replacements, const Array& wanted, std::size_t position) const;

    const KernelReference& m_reference;
    VariedData m_data;
    const DeviceRuns& m_runs;
    ScalarType m_type;
};

} // namespace lanescope::spec
