#pragma once

#include "core/experiment/definition.h"

/// A bare kernel's images are in colour if its input is an image file, and else have one channel.
namespace lanescope::spec {

/// Each image's type gets as many lanes as its pixels have channels, so that its buffer is sized like any other.
KernelSignature withImageChannels(KernelSignature kernel, const Settings& settings);

/// Makes parameters of the samplers and image formats of the last launch, which binds [buffer, width, height].
void offerImageFormats(Definition& definition, const KernelSignature& kernel, const Settings& settings);

} // namespace lanescope::spec
