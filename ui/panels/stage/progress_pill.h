#pragma once

#include "ui/model/runs.h"

#include <QFrame>

namespace lanescope {

/// What the engine is doing, with Cancel. It appears only once a task has proved slow.
class ProgressPill : public QFrame {
public:
    explicit ProgressPill(Runs* runs);
};

} // namespace lanescope
