#include "core/base/ascii.h"
#include "core/recording/binding.h"
#include "core/recording/shape/flat_launch.h"
#include "core/recording/shape/pitch.h"
#include "core/recording/shape/shapes.h"
#include "core/recording/wording.h"

#include <algorithm>

namespace lanescope {
namespace {

LaunchSizes sizesOf(const Pass& pass, const ProgramMap& program) {
    LaunchSizes sizes{pass.range};
    const auto kernel = std::ranges::find(program.kernels, pass.kernel, &KernelSignature::name);
    if (kernel == program.kernels.end()) {
        return sizes;
    }
    for (std::size_t index = 0; index < std::min(pass.arguments.size(), kernel->parameters.size()); ++index) {
        const auto* value = std::get_if<ValueArgument>(&pass.arguments[index]);
        const ScalarType type = kernel->parameters[index].type.scalar;
        if (value == nullptr || isFloating(type)) {
            continue;
        }
        for (std::size_t first = 0; first + sizeOf(type) <= value->bytes.size(); first += sizeOf(type)) {
            if (const double number = Scalar::fromBytes(type, &value->bytes[first]).toDouble();
                number > 1 && number <= maxElements) {
                sizes.arguments.insert(static_cast<std::size_t>(number));
            }
        }
    }
    return sizes;
}

/// Zero unless the work-items of a flat launch stand in rows. Warps are no rows, and nor is the input of a reduction.
std::size_t rowLengthOfItems(const Recording& recording, const Trace& trace, const LaunchSizes& sizes) {
    constexpr std::size_t warp = 32;
    const std::size_t length =
        recording.plan.aggregation ? 0 : rowLengthOfIds(trace, *recording.program, sizes.range).value_or(0);
    return length != warp || sizes.arguments.contains(warp) ? length : 0;
}

/// Gives shapes to the memory of one pass.
class PassShaper {
public:
    PassShaper(Recording& recording, PassIndex pass)
        : m_recording(recording), m_program(*recording.program), m_pass(pass),
          m_bindings(bindObjects(m_program, recording.plan.passes[pass], recording.plan.buffers)),
          m_launch(sizesOf(recording.plan.passes[pass], m_program)) {}

    void shapeBy(const SampleTrace& sample) {
        m_launch.range = sample.range;
        for (auto& [id, walks] : walksIn(*sample.trace, m_program, m_launch.range)) {
            const Object& object = m_program.objects[id];
            if (id < m_bindings.endKey() && object.element.bytes > 0 && object.extents.size() < 2) {
                m_walked[id] = {m_bindings[id].bytes / object.element.bytes, object.space, object.element.bytes == 1,
                                std::move(walks)};
            }
        }
        bool hasRows = m_launch.range.dimensions > 1;
        for (const auto& [id, memory] : m_walked) {
            if (const ArrayShape shape = m_bindings[id].buffer ? shapeFromWalks(memory, m_launch) : ArrayShape();
                shape.isGrid()) {
                give(id, shape);
                hasRows = true;
            }
        }
        if (const std::size_t columns = rowLengthOfItems(m_recording, *sample.trace, m_launch); columns != 0) {
            hasRows |= giveRowsOfItems(columns);
        }
        for (const auto& [id, memory] : m_walked) {
            if (m_bindings[id].buffer) {
                giveShapeOfPartner(id, hasRows);
            } else if (hasRows) {
                give(id, shapeFromWalks(memory, m_launch));
            }
        }
    }

private:
    /// Unless the object has a shape already. The channels are counted in elements.
    void give(ObjectId id, ArrayShape shape) {
        const ValueType& element = m_program.objects[id].element;
        const auto buffer = m_bindings[id].buffer;
        const std::size_t numberBytes = sizeOf(buffer ? m_recording.plan.buffers[*buffer].type : element.scalar);
        ArrayShape& held = buffer ? m_recording.tracedShapes[*buffer] : m_recording.passes[m_pass].tracedShapes[id];
        if (const std::size_t cellBytes = shape.channels * element.bytes;
            !held.isKnown() && shape.isGrid() && cellBytes % numberBytes == 0) {
            held = {std::move(shape.extents), cellBytes / numberBytes};
        }
    }

    /// A buffer with a cell for each work-item has their rows, or their columns if they go down it. Gives whether any
    /// does.
    bool giveRowsOfItems(std::size_t columns) {
        const std::size_t items = m_launch.range.itemCount();
        bool isGiven = false;
        for (const auto& [id, memory] : m_walked) {
            const std::size_t channels = std::max<std::size_t>((memory.length + items / 2) / items, 1);
            const std::size_t rows = memory.length / channels / columns;
            const std::size_t cells = rows * columns;
            if (m_bindings[id].buffer && channels <= 4 && rows > 1 && cells * channels == memory.length &&
                cells <= items && cells + m_launch.range.groupSize() >= items) {
                const bool goesDown = memory.strideOfX() == rows * channels;
                give(id, {goesDown ? std::vector{columns, rows} : std::vector{rows, columns}, channels});
                isGiven = true;
            }
        }
        return isGiven;
    }

    /// A buffer that work-items only count through has the rows of one that they count through alongside it.
    void giveShapeOfPartner(ObjectId id, bool hasRows) {
        const WalkedMemory& memory = m_walked.at(id);
        const std::size_t stride = memory.strideOfX();
        for (const auto& [otherId, other] : m_walked) {
            ArrayShape shape = m_bindings[otherId].buffer ? shapeOf(m_recording, m_pass, otherId) : ArrayShape();
            const std::size_t channels = other.length / std::max<std::size_t>(shape.cellCount(), 1);
            const std::size_t otherStride = other.strideOfX();
            if (!shape.isGrid() || stride == 0 || otherStride == 0 || (otherStride != channels && otherStride != 1)) {
                continue;
            }
            shape.channels = stride * channels / otherStride;
            const std::size_t cells = memory.length / std::max<std::size_t>(shape.channels, 1);
            const bool fillsMatrix = hasRows && stride == 1 && m_launch.isMatrix(cells, shape.columns());
            if (fillsMatrix || (memory.length == shape.size() && stride <= 4)) {
                give(id, shape);
            }
        }
    }

    Recording& m_recording;
    const ProgramMap& m_program;
    PassIndex m_pass;
    Bindings m_bindings;
    LaunchSizes m_launch;
    std::map<ObjectId, WalkedMemory> m_walked;
};

bool mayHaveRows(const Recording& recording, PassIndex pass) {
    const Pass& launched = recording.plan.passes[pass];
    const LaunchSizes sizes = sizesOf(launched, *recording.program);
    // What a reduction or a scan makes of a picture is no picture.
    const bool passesShapeOn = !recording.plan.aggregation;
    return launched.range.dimensions > 1 || rowLengthOfItems(recording, *recording.passes[pass].trace, sizes) != 0 ||
           std::ranges::any_of(buffersOf(launched), [&](BufferIndex buffer) {
               const std::size_t length = recording.plan.buffers[buffer].length;
               return (passesShapeOn && shapeOf(recording, buffer).isGrid()) ||
                      std::ranges::any_of(sizes.arguments,
                                          [&](std::size_t side) { return sizes.isMatrix(length, side); });
           });
}

/// Passes that differ in no more than their buffers' contents walk alike.
bool walksAlike(const Pass& one, const Pass& other) {
    return one.kernel == other.kernel && one.range.global == other.range.global &&
           one.range.local == other.range.local && buffersOf(one) == buffersOf(other);
}

/// Replaces a cell's name where it is no part of a longer one.
void replaceName(std::string& text, const std::string& from, const std::string& to) {
    for (auto found = text.find(from); found != std::string::npos; found = text.find(from, found + 1)) {
        const char before = found > 0 ? text[found - 1] : ' ';
        const char after = text[found + from.size()];
        if (before != '_' && !isAsciiLetter(before) && !isDigit(before) && after != '[' && !isDigit(after)) {
            text.replace(found, from.size(), to);
        }
    }
}

/// The element that each witness of each finding touched, and then the first wrong value.
std::vector<std::string> witnessedCells(const Recording& recording, bool isFlat) {
    std::vector<std::string> names;
    for (const Finding& finding : recording.findings) {
        for (const Witness& witness : finding.witnesses) {
            if (finding.pass >= recording.passes.endKey() || witness.object >= recording.program->objects.endKey()) {
                names.emplace_back();
                continue;
            }
            const Object& object = recording.program->objects[witness.object];
            const std::uint32_t bytes = std::max(object.element.bytes, 1U);
            const std::int64_t offset = witness.offset - witness.offset % bytes;
            names.push_back(isFlat ? nameCell(object, offset, bytes)
                                   : nameCell(recording, finding.pass, witness.object, offset, bytes));
        }
    }
    if (recording.verdict && recording.verdict->firstWrong && !recording.verdict->buffer) {
        const ArrayShape shape = isFlat ? ArrayShape() : shapeOfResult(recording);
        const std::size_t index = *recording.verdict->firstWrong;
        names.push_back("at " + (shape.isGrid() ? subscriptsOf(shape, index) : "index " + std::to_string(index)));
    }
    return names;
}

void renameCells(Recording& recording, const std::vector<std::string>& earlier) {
    const auto later = witnessedCells(recording, false);
    std::size_t next = 0;
    for (Finding& finding : recording.findings) {
        for (const std::size_t end = next + finding.witnesses.size(); next < end; ++next) {
            if (earlier[next] != later[next]) {
                replaceName(finding.message, earlier[next], later[next]);
            }
        }
    }
    if (next < later.size() && earlier[next] != later[next]) {
        Verdict& verdict = recording.verdict.value();
        replaceName(verdict.headline, earlier[next], later[next]);
        for (std::string& remark : verdict.remarks) {
            replaceName(remark, earlier[next], later[next]);
        }
    }
}

} // namespace

void findShapes(Recording& recording, const TraceSupplier& supply) {
    if (!recording.program) {
        return;
    }
    recording.tracedShapes.resize(recording.plan.buffers.size());
    const auto& passes = recording.plan.passes;
    std::vector<PassIndex> shaped;
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        PassRecord& record = recording.passes[pass];
        const auto earlier =
            std::ranges::find_if(shaped, [&](auto each) { return walksAlike(passes[each], passes[pass]); });
        if (!record.tracedShapes.empty()) {
            continue;
        }
        if (earlier != shaped.end()) {
            record.tracedShapes = recording.passes[*earlier].tracedShapes;
        } else if ((supply || !record.trace->groups.empty()) && mayHaveRows(recording, pass)) {
            record.tracedShapes.resize(recording.program->memoryObjects);
            PassShaper(recording, pass)
                .shapeBy(record.trace->groups.empty() ? supply(pass) : SampleTrace{record.trace, passes[pass].range});
            shaped.push_back(pass);
        }
    }
    renameCells(recording, witnessedCells(recording, true));
}

void reshape(Recording& recording, BufferIndex buffer, const ArrayShape& shape) {
    const auto earlier = witnessedCells(recording, false);
    recording.plan.buffers[buffer].shape = shape;
    renameCells(recording, earlier);
}

} // namespace lanescope
