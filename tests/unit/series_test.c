/* Random series from fixed seeds: noise alone is no trend, and a planted drift is one. */
#include "src/analysis/history/trends.h"
#include "tests/support/model.h"
#include "tests/support/trial.h"

enum { SEEDS = 500, MINUTES_IN_A_DAY = 24 * 60 };

/* Light that wobbles by up to `wobble` dB each way, and moves by `drift` in each of its last 14
 * days. One capture in eight is missing. */
static struct series light_over(uint64_t seed, uint32_t days, float wobble, float drift)
{
    struct series series = {.quantity = PHY_RX_POWER, .limit = -10};
    float level = 2;
    for (uint32_t day = 1; day <= days; day++) {
        float noise = ((float)random_below(&seed, 2001) / 1000 - 1) * wobble;
        level += day + 14 > days ? drift : 0;
        if (random_below(&seed, 8))
            series_add(&series, (struct point){day * MINUTES_IN_A_DAY, level + noise});
    }
    return series;
}

static void noise_and_recovery_are_no_trend(void **state)
{
    struct trend trend;
    (void)state;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        struct series noisy = light_over(seed, 7 + seed % 359, 0.7F, 0);
        struct series brighter = light_over(seed, 7 + seed % 359, 0.2F, 0.4F);
        assert_false(series_find_trend(&noisy, &trend));
        assert_false(series_find_trend(&brighter, &trend));
    }
}

static void a_drift_is_found_with_its_pace(void **state)
{
    struct trend trend;
    (void)state;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        struct series series = light_over(seed, 14 + seed % 352, 0.2F, -0.4F);
        assert_true(series_find_trend(&series, &trend));
        assert_true(trend.per_day < -0.25F && trend.per_day > -0.55F);
        assert_true(trend.days_left > 10 && trend.days_left < 30);
    }
}

static void one_jump_is_no_trend(void **state)
{
    struct series series = {.quantity = PHY_RX_POWER, .limit = -10};
    struct trend trend;
    (void)state;
    for (uint32_t day = 1; day <= 30; day++) {
        series_add(&series, (struct point){day * MINUTES_IN_A_DAY, day < 15 ? 2.F : -2.F});
        assert_false(series_find_trend(&series, &trend));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(noise_and_recovery_are_no_trend),
        TRIAL_TEST(a_drift_is_found_with_its_pace),
        TRIAL_TEST(one_jump_is_no_trend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
