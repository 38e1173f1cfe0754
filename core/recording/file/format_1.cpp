#include "core/recording/file/formats.h"
#include "core/recording/file/shapes.h"
#include "core/recording/file/validation.h"

// The lists here say what released files hold, so they never grow. Where a type has changed since, its function reads
// the old fields and works out the new ones.

namespace lanescope {
namespace {

/// Format 1 has only the function's name for an atomic that reads and writes. The first part that it holds decides.
AtomicOperation updateNamed(std::string_view function) {
    using Does = AtomicOperation;
    static const std::vector<std::pair<std::string_view, AtomicOperation>> parts{{"_cmpxchg", Does::CompareExchange},
                                                                                 {"_compare", Does::CompareExchange},
                                                                                 {"_add", Does::Add},
                                                                                 {"_inc", Does::Add},
                                                                                 {"_sub", Does::Subtract},
                                                                                 {"_dec", Does::Subtract},
                                                                                 {"_min", Does::Min},
                                                                                 {"_max", Does::Max},
                                                                                 {"_flag", Does::Exchange},
                                                                                 {"_and", Does::And},
                                                                                 {"_or", Does::Or},
                                                                                 {"_xor", Does::Xor}};
    for (const auto& [part, operation] : parts) {
        if (function.find(part) != std::string_view::npos) {
            return operation;
        }
    }
    return Does::Exchange;
}

MemoryOrder memoryOrderOf(bool acquiring, bool releasing) {
    if (acquiring) {
        return releasing ? MemoryOrder::AcquireRelease : MemoryOrder::Acquire;
    }
    return releasing ? MemoryOrder::Release : MemoryOrder::Relaxed;
}

class Format1Reader {
public:
    explicit Format1Reader(Intake& intake) : m_intake(intake) {}

    SavedRecording read() {
        auto recording = std::make_shared<Recording>();
        fields(recording->plan, recording->device, recording->program);
        validateLaunches(*recording);
        for (auto count = take<std::uint64_t>(); count > 0; --count) {
            m_intake.beginPart();
            validatePass(*recording, recording->passes.add(take<PassRecord>()));
        }
        m_intake.beginPart();
        fields(recording->finalBuffers, recording->result, recording->verdict, recording->findings, recording->notes);
        SavedRecording saved{recording};
        fields(saved.timings, saved.explanation);
        return saved;
    }

private:
    void get(SourceFile& file) { fields(file.name, file.text, file.supplied); }
    void get(SourceLocation& location) { fields(location.file, location.line, location.column); }
    void get(ProgramSource& source) {
        fields(source.files, source.options, source.kernels, source.subGroupWidth, source.emulateSubGroups);
    }

    void get(Buffer& buffer) {
        fields(buffer.name, buffer.type, buffer.length, buffer.initial, buffer.readOnly, buffer.writeOnly,
               buffer.isInput);
    }
    void get(LocalArgument& local) { fields(local.bytes); }
    void get(ValueArgument& value) { fields(value.bytes); }
    void get(NullArgument& /*null*/) {}
    void get(ImageArgument& image) { fields(image.buffer, image.width, image.height); }
    void get(SamplerArgument& /*sampler*/) {}
    void get(PassArgument& argument) {
        oneOf<BufferIndex, LocalArgument, ValueArgument, NullArgument, ImageArgument, SamplerArgument>(argument);
    }
    void get(NdRange& range) { fields(range.dimensions, range.global, range.local, range.offset); }
    void get(Transfer& transfer) {
        fields(transfer.target, transfer.first, transfer.length, transfer.values, transfer.source,
               transfer.sourceFirst);
    }
    void get(Pass& pass) { fields(pass.kernel, pass.label, pass.range, pass.arguments, pass.transfers); }
    void get(Caption& caption) { fields(caption.function, caption.statement, caption.text, caption.row); }
    void get(ResultPlace& place) { fields(place.buffer, place.first, place.length, place.lengthFrom); }
    void get(Aggregation& aggregation) {
        using enum Aggregation::Kind;
        aggregation.kind = oneOf({Reduction, ExclusiveScan, InclusiveScan});
        fields(aggregation.input, aggregation.idempotent);
    }
    void get(Plan& plan) {
        fields(plan.title, plan.source, plan.buffers, plan.passes, plan.result, plan.aggregation, plan.captions,
               plan.words, plan.combineSymbol, plan.closingTransfers);
        // Its images had one channel, of their buffer's type.
        for (Pass& pass : plan.passes) {
            for (PassArgument& argument : pass.arguments) {
                if (auto* image = std::get_if<ImageArgument>(&argument);
                    image && image->buffer < plan.buffers.endKey()) {
                    image->format.type = plan.buffers[image->buffer].type;
                }
            }
        }
    }

    void get(DeviceInfo& device) {
        fields(device.index, device.driver, device.position, device.name, device.platform, device.type, device.vendor,
               device.driverVersion, device.openClVersion, device.languageVersions, device.extensions, device.hasImages,
               device.hasSubGroups, device.subGroupWidths, device.computeUnits, device.maxGroupSize,
               device.maxItemSizes, device.localMemoryBytes, device.globalMemoryBytes, device.maxBufferBytes);
    }

    void get(ScalarType& type) {
        using enum ScalarType;
        type = oneOf({Char, UChar, Short, UShort, Int, UInt, Long, ULong, Half, Float, Double});
    }
    void get(Field& field) { fields(field.name, field.offset, field.scalar, field.count); }
    void get(ValueType& type) {
        using enum ValueType::Shape;
        type.shape = oneOf({Number, Pointer, Record, Opaque});
        fields(type.scalar, type.lanes, type.bytes, type.spelling, type.fields);
    }
    void get(KernelParameter& parameter) {
        using enum KernelParameter::Kind;
        fields(parameter.name);
        parameter.kind = oneOf({Buffer, Local, Value, Image, Sampler});
        fields(parameter.type, parameter.readOnly);
    }
    void get(KernelSignature& kernel) {
        fields(kernel.name, kernel.location, kernel.parameters, kernel.requiredGroupSize, kernel.requiredSubGroupWidth,
               kernel.dimensions, kernel.declaredLocalBytes, kernel.declaredPrivateBytes);
    }
    void get(Object& object) {
        using enum Object::Kind;
        fields(object.name);
        object.kind = oneOf({Argument, Declared, Variable, Result});
        object.space = oneOf({Space::Global, Space::Constant, Space::Local, Space::Private});
        fields(object.element, object.extents, object.bytes, object.function, object.parameter, object.location);
    }
    void get(Loop& loop) { fields(loop.location, loop.variables); }
    void get(Statement& statement) {
        using enum Statement::Kind;
        statement.kind = oneOf({Plain, Condition, Advance, Entry});
        fields(statement.location, statement.lastLine, statement.text, statement.function, statement.loops);
    }
    void get(Source& source) { oneOf<SiteId, ObjectId>(source); }
    void get(Site& site) {
        using enum SiteKind;
        site.kind = oneOf({Load, Store, Atomic, Declare, Barrier, Fence, Collective, CopyStart, CopyWait, BadIndex,
                           DivisionByZero, Runaway, Assign, Read, Operation, Condition, Iterate, Enter, Leave});
        fields(site.statement, site.location, site.text, site.type, site.operation, site.valueSources,
               site.addressSources, site.variable, site.loop, site.extent);
        site.scope = oneOf({Scope::WorkGroup, Scope::SubGroup});
        site.exchange = oneOf({Exchange::All, Exchange::UpToOwn, Exchange::BeforeOwn, Exchange::OneLane});
        fields(site.isVolatile, site.update, site.asynchronous);
        const auto [writes, reads, acquiring, releasing] = take<std::array<bool, 4>>();
        if (site.kind == Atomic) {
            site.atomic = !writes  ? AtomicOperation::Load
                          : !reads ? AtomicOperation::Store
                                   : updateNamed(site.operation);
            site.order = site.failureOrder = memoryOrderOf(acquiring, releasing);
        } else if (site.kind == Barrier || site.kind == Fence) {
            site.order = memoryOrderOf(site.operation != "write_mem_fence", site.operation != "read_mem_fence");
            site.memoryScope = site.scope == Scope::SubGroup                ? MemoryScope::SubGroup
                               : site.operation == "atomic_work_item_fence" ? MemoryScope::Device
                                                                            : MemoryScope::WorkGroup;
        }
    }
    void get(ProgramMap& map) {
        fields(map.files, map.kernels, map.objects, map.memoryObjects, map.loops, map.statements, map.sites);
    }

    void get(Event& event) {
        fields(event.site, event.group, event.item, event.step, event.object, event.offset);
        event.fault = oneOf({Fault::None, Fault::OutOfBounds, Fault::Subobject, Fault::Misaligned, Fault::Wild});
        fields(event.flags, event.carriesData, event.firstValueByte, event.firstLink, event.valueLinks,
               event.addressLinks);
    }
    void get(Step& step) {
        step.kind = oneOf({Step::Kind::Data, Step::Kind::Barrier, Step::Kind::Control});
        fields(step.statement, step.firstEvent, step.endEvent, step.calls, step.iterations, step.divergent);
    }
    void get(CellWrite& write) { fields(write.cell, write.step, write.event); }
    void get(ObjectHistory& history) { fields(history.cellBytes, history.writes); }
    void get(Trace& trace) {
        fields(trace.groups, trace.steps, trace.events, trace.valueBytes, trace.links, trace.subGroupWidth,
               trace.groupSize, trace.histories);
    }
    void get(BufferState& state) { fields(state.values, state.writtenBits); }
    void get(PassRecord& pass) {
        fields(pass.before, pass.after, pass.trace, pass.checkedGroups, pass.groupsCommunicate, pass.output);
    }

    void get(Verdict& verdict) {
        fields(verdict.verified, verdict.headline, verdict.remarks, verdict.expected, verdict.firstWrong);
    }
    void get(Witness& witness) {
        fields(witness.group, witness.item, witness.site, witness.occurrence, witness.object, witness.offset);
    }
    void get(Finding& finding) {
        using enum FindingKind;
        finding.kind = oneOf({Race, OutOfBounds, MisalignedAccess, UninitializedRead, BarrierDivergence, AsyncCopy,
                              ReadOnlyWrite, DivisionByZero, RunawayLoop, DroppedInput});
        fields(finding.message, finding.remedy, finding.locations, finding.buffer, finding.count, finding.pass,
               finding.witnesses);
    }
    void get(Note& note) { fields(note.text, note.incomplete); }
    void get(Duration& duration) { fields(duration.median, duration.low, duration.high); }
    void get(Timings& timings) {
        fields(timings.upload, timings.passes, timings.readBack, timings.wall, timings.runs, timings.emulated);
    }

    // How the plain types were stored.

    void get(bool& value) { value = oneOf({false, true}); }

    void get(Array& array) {
        const auto number = take<std::uint64_t>();
        if (m_intake.isNewArray(number)) {
            const auto type = take<ScalarType>();
            m_intake.addArray(type, take<std::uint64_t>());
            m_intake.takeContents();
        }
        array = m_intake.array(number);
    }

    template <class Type>
    void get(Type& value) {
        using namespace shapes;
        if constexpr (std::is_arithmetic_v<Type>) {
            value = m_intake.takeNumber<Type>();
        } else if constexpr (isA<Type, Index>) {
            get(value.value);
        } else if constexpr (Bytes<Type>) {
            const std::string bytes = m_intake.takeBytes();
            m_intake.charge(bytes.size(), 1);
            const auto* const first = reinterpret_cast<const typename Type::value_type*>(bytes.data());
            value.assign(first, first + bytes.size());
        } else if constexpr (Sequence<Type>) {
            for (auto count = take<std::uint64_t>(); count > 0; --count) {
                m_intake.charge(1, sizeof(typename Type::value_type));
                get(value.emplace_back());
            }
        } else if constexpr (isA<Type, std::map>) {
            const auto entries = take<std::vector<std::pair<typename Type::key_type, typename Type::mapped_type>>>();
            value = Type(entries.begin(), entries.end());
        } else if constexpr (isA<Type, std::optional>) {
            if (take<bool>()) {
                get(value.emplace());
            }
        } else if constexpr (isA<Type, std::shared_ptr>) {
            using Owned = std::remove_const_t<typename Type::element_type>;
            value = std::make_shared<Owned>(take<Owned>());
        } else {
            std::apply([this](auto&... items) { this->fields(items...); }, value);
        }
    }

    template <class Type>
    Type take() {
        Type value{};
        get(value);
        return value;
    }

    void fields(auto&... values) { (get(values), ...); }

    template <class Value>
    Value oneOf(std::initializer_list<Value> values) {
        const auto position = m_intake.takeNumber<std::uint8_t>();
        requireMeaningful(position < values.size());
        return std::data(values)[position];
    }

    template <class... Choices>
    void oneOf(auto& variant) {
        const auto chosen = m_intake.takeNumber<std::uint8_t>();
        requireMeaningful(chosen < sizeof...(Choices));
        std::size_t index = 0;
        ((index++ == chosen ? void(variant = take<Choices>()) : void()), ...);
    }

    Intake& m_intake;
};

} // namespace

SavedRecording readFormat1(Intake& intake) {
    return Format1Reader(intake).read();
}

} // namespace lanescope
