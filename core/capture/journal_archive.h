#pragma once

#include "core/capture/journal.h"
#include "core/program/serialization.h"

#include <cereal/archives/binary.hpp>

namespace lanescope::journal {

// cereal looks for it in the namespace of the type that it stores.
using lanescope::serialize;

} // namespace lanescope::journal
