#pragma once

#include "ui/plot/study/study.h"

namespace lanescope {

/// A device's part in a chart. A stored one may have another size than was asked for, or the lessons' own settings.
struct Column {
    Gauge* gauge;
    Study study;
};
using Columns = std::vector<Column>;

/// Why an outcome has no time that counts, in a few words. Empty if it has one.
QString flawOf(const Measured& outcome);

/// Short enough for a margin: "sequential", or "scan/blelloch" among other families. The device's name follows unless
/// it is the first.
QString lineNameOf(const Experiment& experiment, const Columns& columns, const Column& column);
QString onDevice(const QString& label, const Columns& columns, const Column& column);

/// The subject, and then the others that are not it.
std::vector<Experiment> chartedIn(const Study& study);

StudyReport studySizes(const Columns& columns);
StudyReport studyPasses(const Columns& columns);
StudyReport studyLadder(const Columns& columns);
StudyReport studySweep(const Columns& columns);
StudyReport studyRoofline(const Columns& columns);

} // namespace lanescope
