#include "tests/device/diagram/figures.h"

#include "ui/figure/flow/value_text.h"

namespace lanescope::diagram {
namespace {

const char* const kernels = R"(
kernel void swap(global const int* in, global int* out, local int* s) {
    uint i = get_local_id(0);
    s[2 * i] = in[2 * i];
    s[2 * i + 1] = in[2 * i + 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    int t = s[2 * i];
    s[2 * i] = s[2 * i + 1];
    s[2 * i + 1] = t;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[2 * i] = s[2 * i];
    out[2 * i + 1] = s[2 * i + 1];
}
kernel void wait(global int* data) {
    uint i = get_local_id(0);
    for (uint d = 1; d < 4; d *= 2) {
        int left = i >= d ? data[i - d] : 0;
        barrier(CLK_GLOBAL_MEM_FENCE);
        data[i] += left;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
kernel void count(global const int* in, global int* bins) {
    atomic_inc(&bins[in[get_global_id(0)]]);
}
kernel void stride(global const int* in, global int* out, int n) {
    int sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += in[i];
    out[get_global_id(0)] = sum;
}
kernel void underrun(global const int* in, global int* out) {
    int i = get_global_id(0);
    out[i] = in[i - 1] + in[i];
}
kernel void overrun(global const int* in, global int* out) {
    uint i = get_global_id(0);
    out[i] = in[i + 1] + in[i == 0 ? -1000000 : 0];
}
kernel void buffers(global const int* in, global int* out) {
    local int s[8];
    uint i = get_local_id(0), side = 0;
    s[i] = in[i];
    for (uint d = 1; d < 4; d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        side = 4 - side;
        s[side + i] = s[4 - side + i] + (i >= d ? s[4 - side + i - d] : 0);
    }
    out[i] = s[side + i];
}
kernel void roles(global const int* in, global const int* where, global int* out) {
    int x = in[get_global_id(0)];
    int at = where[get_global_id(0)];
    out[at] = x < 0 ? -x : x;
}
kernel void running(global const int* in, global int* out) {
    int sum = 0;
    for (int i = 0; i < 4; ++i) {
        sum += in[i];
        out[i] = sum;
    }
}
kernel void vectors(global const int* in, global int2* out) {
    out[get_global_id(0)] = vload2(get_global_id(0), in).yx;
}
kernel void watch(global int* flags, global int* seen) {
    const uint group = get_group_id(0);
    atomic_xchg(flags + group, 5);
    seen[group] = atomic_add(flags + (group + 1) % 8, 0);
}
kernel void neighbours(global int* flags, global int* seen) {
    const uint group = get_group_id(0);
    seen[group] = atomic_add(flags + (group + 7) % 8, 0) + atomic_add(flags + (group + 1) % 8, 0);
    atomic_xchg(flags + group, group + 10);
}
kernel void unfenced(global const int* in, global int* out, local int* tile) {
    const uint i = get_local_id(0);
    tile[i] = in[i];
    out[i] = tile[(i + 1) % 4];
}
kernel void handover(global int* data) {
    uint i = get_local_id(0);
    if (i == 1) data[6] = data[0];
    if (i == 2) data[7] = data[6];
}
kernel void rounds(global const int* in, global int* out) {
    local int tile[16];
    int i = get_local_id(0), sum = 0;
    for (int round = 0; round < 2; ++round) {
        tile[i] = in[16 * round + i];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k)
            sum += tile[k];
    }
    out[i] = sum;
}
kernel void spill(global const int* in, local int* s) {
    s[get_local_id(0) + 2] = in[get_local_id(0)];
}
kernel void halves(global int2* pairs) {
    pairs[get_global_id(0) * 50].y = 9;
})";

void addLinks(const Figure& figure, const Row& row, CellIndex into, std::int64_t target, Links& links) {
    for (const Edge& edge : row.edges) {
        if (edge.to != into || edge.address) {
            continue;
        }
        if (figure.cells[edge.from.cell].parked) {
            addLinks(figure, row, edge.from.cell, target, links);
        } else {
            links.emplace(figure.flow.numberOf(figure.valueOf(edge.from.cell)), target);
        }
    }
}

} // namespace

std::shared_ptr<const Recording> runLesson(const std::string& id, const TypedInput& input, std::size_t groupSize) {
    static std::map<std::tuple<std::string, std::string, std::size_t>, std::shared_ptr<const Recording>> runs;
    std::shared_ptr<const Recording>& run = runs[{id, input.text, groupSize}];
    if (!run) {
        run = runTarget(id, {{{"group_size", std::to_string(groupSize)}}, input});
    }
    return run;
}

std::shared_ptr<const Recording> sumOfSixteen() {
    return runLesson("reduce/sequential", TypedInput{"3 1 4 1 5 9 2 6 5 3 5 8 9 7 9 3"}, 8);
}

std::shared_ptr<const Recording> runKernel(const std::string& kernel, const NdRange& range,
                                           const std::vector<TestArgument>& arguments) {
    Plan plan = kernelPlan(kernels, kernel, range, arguments);
    plan.source.kernels = {"swap",     "wait",     "count",   "stride",  "underrun", "overrun",
                           "buffers",  "roles",    "running", "vectors", "watch",    "neighbours",
                           "unfenced", "handover", "rounds",  "spill",   "halves"};
    return runPlan(plan);
}

Texts rowNames(const Figure& figure) {
    Texts names;
    for (const Row& row : figure.rows) {
        names.push_back(figure.flow.memories[row.memory].name);
    }
    return names;
}

std::string rowText(const Figure& figure, std::size_t row) {
    std::string text;
    for (int column = 0; column < figure.columns; ++column) {
        const std::optional<CellIndex> index = figure.cellAt(RowIndex(row), column, afterAllSteps);
        if (!index) {
            continue;
        }
        const Value& value = figure.valueOf(*index);
        text += text.empty() ? "" : " ";
        text += value.strays() ? "!" : value.content == Value::Content::Unset ? "?" : shortText(figure.flow, value);
    }
    return text;
}

Links linksInto(const Figure& figure, std::size_t row) {
    Links links;
    for (CellIndex index; index < figure.cells.endKey(); ++index) {
        const Cell& cell = figure.cells[index];
        if (cell.row == RowIndex(row) && !cell.parked) {
            addLinks(figure, figure.rows[cell.row], index, figure.flow.numberOf(figure.valueOf(index)), links);
        }
    }
    return links;
}

} // namespace lanescope::diagram
