#pragma once

#include "core/program/source.h"

namespace lanescope {

/// Clang found errors, and its messages may quote any of these files.
class RejectedSource : public BuildError {
public:
    RejectedSource(BuildError error, std::vector<SourceFile> included)
        : BuildError(std::move(error)), m_included(std::move(included)) {}

    [[nodiscard]] const std::vector<SourceFile>& included() const { return m_included; }

private:
    std::vector<SourceFile> m_included;
};

} // namespace lanescope
