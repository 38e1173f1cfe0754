#pragma once

#include "ui/panels/buffers/buffer_rows.h"
#include "ui/web/data/inquiries.h"

namespace lanescope::web {

/// Rows of the buffer inspector, as positions in the pool. A long one shows its start, or where it first is wrong.
/// Those that come when the pool has `mostBytes` are only summed up.
QJsonArray buffersJson(std::vector<BufferRow> rows, Pool& pool, Inquiries& inquiries, std::size_t mostBytes);

} // namespace lanescope::web
