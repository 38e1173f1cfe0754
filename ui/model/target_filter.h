#pragma once

#include "core/experiment/origin.h"

#include <QStringList>

namespace lanescope {

/// For a file dialog: everything that can be opened.
inline QString targetFilter() {
    QStringList endings;
    for (const std::string& extension : targetExtensions()) {
        endings << '*' + QString::fromStdString(extension);
    }
    return "Kernels, experiments, lectures and recordings (" + endings.join(' ') + ")";
}

} // namespace lanescope
