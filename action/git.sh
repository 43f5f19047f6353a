# shellcheck shell=bash
# The git operations of check.sh. None changes the work tree, the index, a ref or a configuration file of the user.

# fail MESSAGE ends the step with an error annotation. The escapes keep MESSAGE inside that one workflow command.
fail() {
	local message=${1//'%'/%25}
	message=${message//$'\r'/%0D}
	echo "::error title=conflictlint::${message//$'\n'/%0A}"
	exit 2
}

# run_git MESSAGE ARGUMENT... runs git, and fails with MESSAGE and git's own error.
run_git() {
	local error
	error=$(git "${@:2}" 2>&1 > /dev/null) || fail "$1"$'\n'"$error"
}

# trust_workspace FILE lets this process and its children use the repositories in the workspace, which in a container
# job belong to another user. FILE becomes their global configuration, and includes the user's. Before version 2.38,
# git ignores safe.directory in GIT_CONFIG_COUNT and -c.
trust_workspace() {
	local path user_files=("${XDG_CONFIG_HOME:-${HOME-}/.config}/git/config" "${HOME-}/.gitconfig")
	[[ -z ${GIT_CONFIG_GLOBAL+set} ]] || user_files=("$GIT_CONFIG_GLOBAL")
	for path in "${user_files[@]}"; do
		[[ ! -f $path ]] || run_git "$1 could not be written" config --file "$1" --add include.path "$path"
	done
	while IFS= read -r -d '' path; do
		run_git "$1 could not be written" config --file "$1" --add safe.directory "${path%/.git}"
	done < <(cd "$GITHUB_WORKSPACE" && find "$(pwd -P)" -name .git -prune -print0 2> /dev/null)
	export GIT_CONFIG_GLOBAL=$1
}

resolve_commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}" 2> /dev/null; }

has_commit() { resolve_commit "$1" > /dev/null; }

is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }

# open_checkout fails unless the working directory is in a checkout, and sets "was_shallow".
open_checkout() {
	run_git "git cannot read a checkout here; run actions/checkout first, and check working-directory" rev-parse --verify HEAD
	was_shallow=false
	! is_shallow || was_shallow=true
}

# fetch_from_origin NAME [OPTION...] fetches a ref or a commit into FETCH_HEAD. NAME has passed check_ref_name, and the
# "+" keeps git from reading an operator or a keyword at its start.
fetch_from_origin() {
	run_git "\"$1\" could not be fetched from origin; check the name, and give actions/checkout \"fetch-depth: 0\" if it leaves no credentials" \
		fetch --quiet --no-tags --no-recurse-submodules --refmap= "${@:2}" origin "+$1"
}

# check_ref_name DESCRIPTION NAME fails unless NAME can be the name of a branch, a tag or a commit.
check_ref_name() {
	git check-ref-format "refs/heads/$2" || fail "$1 has to name a branch, a tag or a commit, but is \"$2\""
}

check_commit_id() {
	[[ $2 =~ ^[0-9a-f]{40,64}$ ]] || fail "$1 has to be a commit ID, but is \"$2\""
}

fetch_history() { ! is_shallow || fetch_from_origin HEAD --unshallow; }

# has_parent COMMIT reports whether COMMIT is a parent of HEAD, and if so makes all parents available.
has_parent() {
	# The commit object lists its parents even in a shallow clone.
	[[ $(git cat-file commit HEAD | sed '/^$/,$d') == *$'\n'"parent $1"$'\n'* ]] || return 1
	has_commit HEAD^1 || fetch_from_origin "$(resolve_commit HEAD)" --deepen=1
}

# contains_commit DESCENDANT COMMIT reports whether COMMIT is DESCENDANT or one of its ancestors, in the local history.
contains_commit() { git merge-base --is-ancestor "$2" "$1" 2> /dev/null; }

# fetch_revision DESCRIPTION REVISION sets "fetched" to the commit of a branch of origin, a tag or a commit ID, which may
# end in steps such as ~1. It fetches enough history for the merge base with HEAD.
fetch_revision() {
	local name=$2 steps=
	if [[ $2 =~ ^([^~^]+)(([~^][0-9]*)+)$ ]]; then
		name=${BASH_REMATCH[1]} steps=${BASH_REMATCH[2]}
	fi
	check_ref_name "$1" "$name"
	if [[ -n $steps ]] || ! has_parent "$name"; then
		fetch_history
	fi
	fetched=
	if [[ $name =~ ^(HEAD|[0-9a-f]{7,64})$ ]]; then
		fetched=$(resolve_commit "$name") || true
	elif [[ $was_shallow == false ]]; then # a shallow checkout does not update the refs that an earlier job left
		fetched=$(resolve_commit "refs/remotes/origin/$name" || resolve_commit "$name") || true
	fi
	if [[ -z $fetched ]]; then
		case $name in
		origin/HEAD) name=HEAD ;;
		origin/*) name=refs/heads/${name#origin/} ;; # a tag of the same name would take precedence
		esac
		fetch_from_origin "$name"
		fetched=FETCH_HEAD
	fi
	fetched=$(resolve_commit "$fetched$steps") || fail "$1 \"$2\" names no commit"
}
