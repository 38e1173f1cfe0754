#pragma once

#include "ui/figure/display/brush.h"
#include "ui/figure/flow/flow.h"

namespace lanescope::diagram {

inline constexpr Font foundValueFont{11, Weight::DemiBold};

/// Where a picture shows an event that a finding is about.
struct WitnessMark {
    QRectF rect;
    QString words;
    bool reads = false;
    /// What a read found, if it is marked away from its cell.
    QString value;
};

/// "work-item 3 reads data[4]"
QString witnessText(const Recording& recording, const Finding& finding, const Event& event);

/// Whether a finding says of a value that it is input which never reached the result.
bool isDroppedBy(const Plan& plan, const Finding& finding, const DataFlow& flow, const Value& value);

/// Rings the marks, and puts tags by the first few, within the plot and clear of what is `taken`. Where
/// `numbers` are given, a tag also looks beside its mark, and covers as few of them as it can.
void drawWitnesses(const Brush& brush, const Finding& finding, std::vector<WitnessMark> marks, const QRectF& plot,
                   std::vector<QRectF> taken, std::span<const QRectF> numbers = {});

} // namespace lanescope::diagram
