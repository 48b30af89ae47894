# One non-recursive build, from a fragment in each directory.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) $(DEPENDENCY_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS)
LDADD = libibtriage.a $(DEPENDENCY_LIBS)

bin_PROGRAMS = ibtriage
noinst_LIBRARIES = libibtriage.a
libibtriage_a_SOURCES =
EXTRA_DIST = LICENSE bootstrap

include parsers/Makemodule.am
include src/Makemodule.am
