#!/usr/bin/env bash
# In a fresh Debian 12, the README's two commands each work alone in a clone of what is committed,
# and the package builds, passes lintian, and serves root and an ordinary user.
# DEBIAN_ROOT may name an untouched result of debootstrap, to save making one.
source tests/support/test.sh

((EUID == 0)) || skip "debootstrap needs root"
if [[ ! ${DEBIAN_ROOT:-} ]]; then
    DEBIAN_ROOT=$(mktemp -d)
    export DEBIAN_ROOT
    trap 'rm -rf --one-file-system "$DEBIAN_ROOT"' EXIT
    chmod 755 "$DEBIAN_ROOT"
    debootstrap --variant=minbase bookworm "$DEBIAN_ROOT"
    bash "$0"
    exit
fi

# A new root in the directory `root`, with git and a clone at /redactfs.
make_root() {
    rm -rf --one-file-system root
    cp -a "$DEBIAN_ROOT" root
    cp /etc/hosts /etc/resolv.conf root/etc
    ln -sf ../proc/self/mounts root/etc/mtab
    git clone -q --bare --no-hardlinks "$ROOT" root/origin.git
}

# inside <SCRIPT: as the first process of its own machine, so that nothing outlives it. A mere chroot
# would not be allowed user namespaces.
inside() {
    cat >root/script
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount --pid --kill-child bash -ec '
        mount --bind root root && cd root
        mount -t proc none proc && mount -t sysfs -o ro none sys
        mount -t tmpfs -o mode=755 none dev && cp -a /dev/{null,zero,full,random,urandom,tty,fd,std*} dev
        mknod -m 666 dev/fuse c 10 229 && mkdir -m 1777 dev/shm dev/pts && ln -s pts/ptmx dev/ptmx
        mount -t devpts -o newinstance,ptmxmode=666 none dev/pts
        pivot_root . mnt && umount -l /mnt
        env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
            bash -eux -o pipefail /script </dev/null
        exit'
}

make_clone() {
    make_root
    inside <<'END'
apt-get -qq install -y --no-install-recommends git >/dev/null
git clone -q file:///origin.git /redactfs
END
}

test_demo() {
    make_clone
    inside <<<'cd /redactfs && tools/demo.sh' | tee shown
    grep -q 'EMAIL___' shown
    rm -rf --one-file-system root
}

test_tests() {
    make_clone
    inside <<<'cd /redactfs && tests/run.sh' | tee shown
    grep -q '^PASS mount/' shown
    rm -rf --one-file-system root
}

test_package() {
    make_clone
    inside <<'END'
cd /redactfs
tools/install-packages.sh build gpu deb
make deb >deb.log 2>&1 || { tail -n 40 deb.log; exit 1; }
END
    lintian --fail-on error,warning,info --display-info root/redactfs/build/deb/*.changes
    mv root/redactfs/build/*.deb redactfs.deb

    make_root
    cp redactfs.deb root
    inside <<'END'
apt-get -qq install -y /redactfs.deb >/dev/null
useradd -m ann
mkdir /srv/logs /srv/view
echo 'I wrote to Margaret Okafor at margaret@example.org' >/srv/logs/note
shown='I wrote to PERSON_________ at EMAIL_______________'
for user in root ann; do
    [[ $(su - $user -c 'mkdir view && redactfs mount /srv/logs view && timeout 60 cat view/note &&
        fusermount3 -u view') == "$shown" ]]
done
echo '/srv/logs /srv/view fuse.redactfs user,noauto 0 0' >>/etc/fstab
chown ann /srv/view
for user in root ann; do
    [[ $(su - $user -c 'mount /srv/view && timeout 60 cat /srv/view/note && umount /srv/view') == "$shown" ]]
done
grep -q '^\.target sm_' /usr/bin/redactfs
dpkg --purge redactfs
[[ ! $(find /usr -name '*redactfs*') ]]
END
}

run_tests
