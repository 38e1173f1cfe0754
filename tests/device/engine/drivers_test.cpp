#include "tests/device/engine/outcomes.h"
#include "tests/support/scratch_folder.h"

#include <csignal>
#include <sys/stat.h>
#include <thread>

namespace lanescope {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// Points OCL_ICD_VENDORS elsewhere while it lives.
class VendorsOverride {
public:
    explicit VendorsOverride(const std::filesystem::path& vendors) {
        installTestDrivers();
        m_before = std::getenv("OCL_ICD_VENDORS");
        ::setenv("OCL_ICD_VENDORS", vendors.c_str(), 1);
    }
    ~VendorsOverride() { ::setenv("OCL_ICD_VENDORS", m_before.c_str(), 1); }
    VendorsOverride(const VendorsOverride&) = delete;
    VendorsOverride& operator=(const VendorsOverride&) = delete;

private:
    std::string m_before;
};

TEST(Drivers, BrokenOnesCostOnlyTheirOwnDevices) {
    const DeviceInfo& good = secondDevice();
    const ScratchFolder vendors;
    std::ignore = vendors.write("a-crashing.icd", LANESCOPE_CRASHING_DRIVER);
    std::ignore = vendors.write("b-missing.icd", "libno-such-driver.so\n");
    std::ignore = vendors.write("c-impostor.icd", "libm.so.6\n");
    std::ignore = vendors.write("d-empty.icd", "\n");
    std::ignore = vendors.write("e-good.icd", good.driver + " \r\n");
    std::ignore = vendors.write("f-repeat.icd", good.driver);
    std::filesystem::create_symlink(good.driver, vendors.path() / "other-name.so");
    std::ignore = vendors.write("g-alias.icd", (vendors.path() / "other-name.so").string());
    std::ignore = vendors.write("h-binary.icd", "\177ELF\2\1\1");
    std::filesystem::create_symlink("nowhere", vendors.path() / "i-dangling.icd");
    std::filesystem::create_directory(vendors.path() / "j-folder.icd");
    ASSERT_EQ(::mkfifo((vendors.path() / "k-pipe.icd").c_str(), 0600), 0);
    const VendorsOverride scope(vendors.path());
    Engine engine;
    const DeviceScan scan = engine.scanDevices();
    ASSERT_EQ(scan.devices.size(), 1U);
    EXPECT_THAT(scan.problems,
                UnorderedElementsAre(
                    AllOf(HasSubstr("crashed"), HasSubstr("firmware not found for " LANESCOPE_CRASHING_DRIVER)),
                    HasSubstr("libno-such-driver.so does not load"), HasSubstr("libm.so.6 is listed"),
                    HasSubstr("d-empty.icd"), HasSubstr("h-binary.icd"), HasSubstr("i-dangling.icd"),
                    HasSubstr("j-folder.icd"), HasSubstr("k-pipe.icd")));
    EXPECT_EQ(engine.findDevice(), scan.devices.front());
    expectNextRunWorks(engine, scan.devices.front());
}

TEST(Drivers, OneThatHangsIsNotWaitedFor) {
    const DeviceInfo& good = testDevice();
    const ScratchFolder vendors;
    std::ignore = vendors.write("a-good.icd", good.driver);
    std::ignore = vendors.write("b-hanging.icd", LANESCOPE_HANGING_DRIVER);
    const VendorsOverride scope(vendors.path());
    {
        Engine engine;
        for (const std::string& wanted : {std::string(), std::string("0"), good.name, good.platform}) {
            // Had it been waited for, it would have been given up by now.
            const DeviceScan scan = engine.scanUntilFound(wanted);
            EXPECT_TRUE(scan.isPartial && scan.problems.empty()) << wanted;
            EXPECT_EQ(chooseDevice(scan, wanted).driver, good.driver);
        }
        expectNextRunWorks(engine, engine.findDevice(good.name));
        EXPECT_TRUE(engine.scanSoFar().isPartial);

        ::kill(childProcesses(LANESCOPE_HANGING_DRIVER).at(0), SIGKILL);
        while (engine.scanSoFar().isPartial) {
            std::this_thread::yield();
        }
        EXPECT_THAT(engine.scanSoFar().problems, UnorderedElementsAre(HasSubstr("hanging_driver")));
        EXPECT_TRUE(engine.scanUntilFound("").isPartial);
    }
    EXPECT_THAT(childProcesses(LANESCOPE_HANGING_DRIVER), testing::IsEmpty());
}

TEST(Drivers, TheDefaultIsThatOfTheFirstEvenIfItAnswersLast) {
    const DeviceInfo& good = secondDevice();
    const ScratchFolder vendors;
    std::ignore = vendors.write("a-hanging.icd", LANESCOPE_HANGING_DRIVER);
    std::ignore = vendors.write("b-good.icd", good.driver);
    const VendorsOverride scope(vendors.path());
    Engine engine;
    EXPECT_TRUE(engine.scanUntilFound(good.name).isPartial);

    std::stop_source stop;
    const std::jthread impatient([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        stop.request_stop();
    });
    EXPECT_THROW(engine.scanUntilFound("", {stop.get_token()}), Cancelled);
}

TEST(Drivers, ARescanSeesThemComeAndGo) {
    const DeviceInfo& device = secondDevice();
    const ScratchFolder vendors;
    const VendorsOverride scope(vendors.path());
    Engine engine;
    EXPECT_THAT(messageOf<DeviceError>([&] { engine.findDevice(); }), HasSubstr("pocl-opencl-icd"));
    const auto file = vendors.write("late.icd", device.driver);
    EXPECT_EQ(engine.scanDevices().devices.size(), 1U);
    std::filesystem::remove(file);
    EXPECT_TRUE(engine.scanDevices().devices.empty());
    EXPECT_THAT(messageOf<DeviceError>([&] { engine.record(squaresPlan(), device); }), HasSubstr("not installed"));
}

TEST(Drivers, MayBeNamedByFileOrByLibrary) {
    const DeviceInfo& device = secondDevice();
    const ScratchFolder folder;
    for (const auto& vendors : {folder.write("one.icd", device.driver), std::filesystem::path(device.driver)}) {
        const VendorsOverride scope(vendors);
        const DeviceScan scan = Engine().scanDevices();
        ASSERT_EQ(scan.devices.size(), 1U);
        EXPECT_EQ(scan.devices.front().name, device.name);
    }
}

TEST(Drivers, ThoseNamedAsKhronosDoesJoinTheFolders) {
    const DeviceInfo& first = testDevice();
    const DeviceInfo& second = secondDevice();
    const ScratchFolder vendors;
    std::ignore = vendors.write("one.icd", first.driver);
    const VendorsOverride scope(vendors.path());
    ::setenv("OCL_ICD_FILENAMES", (second.driver + "::libno-such-driver.so:" + first.driver).c_str(), 1);
    const DeviceScan scan = Engine().scanDevices();
    ::unsetenv("OCL_ICD_FILENAMES");
    EXPECT_THAT(scan.devices, UnorderedElementsAre(testing::Field(&DeviceInfo::name, first.name),
                                                   testing::Field(&DeviceInfo::name, second.name)));
    EXPECT_THAT(scan.problems, UnorderedElementsAre(HasSubstr("libno-such-driver.so does not load")));
}

TEST(Drivers, AreChosenByIndexOrPartOfTheName) {
    const DeviceScan scan{.devices = {{.index = 0, .name = "pthread-x1", .platform = "Portable"},
                                      {.index = 1, .name = "GPU 3080"},
                                      {.index = 2, .name = "GPU 3080 Ti"}}};
    EXPECT_EQ(chooseDevice(scan, "").index, 0U);
    EXPECT_EQ(chooseDevice(scan, "1").index, 1U);
    EXPECT_EQ(chooseDevice(scan, "80 ti").index, 2U);
    EXPECT_EQ(chooseDevice(scan, "GPU 3080").index, 1U);
    EXPECT_EQ(chooseDevice(scan, "portable").index, 0U);
    EXPECT_THAT(messageOf<InputError>([&] { chooseDevice(scan, "3080"); }), HasSubstr("several"));
    EXPECT_THAT(messageOf<InputError>([&] { chooseDevice(scan, "3"); }), HasSubstr("0 (pthread-x1)"));
}

} // namespace
} // namespace lanescope
