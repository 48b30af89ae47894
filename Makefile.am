# One non-recursive build, from a fragment in each directory.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) $(DEPENDENCY_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS) $(TUNING_CFLAGS)
ARFLAGS = cr
ibtriage_LDADD = libibtriage.a $(DEPENDENCY_LIBS)

bin_PROGRAMS = ibtriage
noinst_LIBRARIES = libibtriage.a
libibtriage_a_SOURCES =
dist_man_MANS = man/ibtriage.1 man/ibtriage-collect.1 man/ibtriage-baseline.5 \
	man/ibtriage-captures.5 man/ibtriage-pack.5 man/ibtriage-plan.5 man/ibtriage-policy.5 \
	man/ibtriage-ci.7 man/ibtriage-findings.7 man/ibtriage-query.7
EXTRA_DIST = LICENSE NEWS README.md bootstrap docs

include parsers/Makemodule.am
include src/Makemodule.am
include tests/Makemodule.am
include packaging/Makemodule.am
