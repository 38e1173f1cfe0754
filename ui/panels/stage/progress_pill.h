#pragma once

#include "ui/model/session.h"

#include <QFrame>

namespace lanescope {

/// What the engine is doing, with Cancel. It appears only once a task has proved slow.
class ProgressPill : public QFrame {
public:
    explicit ProgressPill(Session* session);
};

} // namespace lanescope
