#!/usr/bin/env bash
# Verifies that the event's commit is checked out, finds the base, and runs the command. action.yml sets the variables.
set -euo pipefail
source "$(dirname "$0")/git.sh"

# find_event_commit sets "event_commit" to the commit that the event is about, and "checkout_fix" to the way to check it
# out. Both stay empty for an event such as schedule, where any checkout is right.
find_event_commit() {
	local checkout_ref
	if [[ -n $PULL_HEAD ]]; then
		event_commit=$PULL_HEAD checkout_ref="\${{ github.event.pull_request.head.sha }}"
	elif [[ -n $COMMENTED_PULL ]]; then
		checkout_ref=refs/pull/$COMMENTED_PULL/head
		check_ref_name "the pull request's ref" "$checkout_ref"
		fetch_from_origin "$checkout_ref"
		event_commit=$(resolve_commit FETCH_HEAD)
	elif [[ $GITHUB_EVENT_NAME =~ ^(push|merge_group)$ ]]; then
		event_commit=$GITHUB_SHA checkout_ref="\${{ github.sha }}"
	elif [[ $GITHUB_EVENT_NAME =~ ^(workflow_run|check_run|check_suite|status)$ ]]; then
		event_commit=$TRIGGER_COMMIT
		case $GITHUB_EVENT_NAME in
		workflow_run) checkout_ref="\${{ github.event.workflow_run.head_commit.id }}" ;;
		status) checkout_ref="\${{ github.event.sha }}" ;;
		*) checkout_ref="\${{ github.event.$GITHUB_EVENT_NAME.head_sha }}" ;;
		esac
	else
		return 0
	fi
	check_commit_id "the commit of the event $GITHUB_EVENT_NAME" "$event_commit"
	checkout_fix="give actions/checkout \"ref: $checkout_ref\""
	[[ $GITHUB_EVENT_NAME =~ ^(push|merge_group|pull_request)$ ]] || checkout_fix+=", or run the workflow on pull_request"
}

# verify_checkout fails unless HEAD contains event_commit.
verify_checkout() {
	local head_commit
	head_commit=$(resolve_commit HEAD)
	if [[ $head_commit == "$(resolve_commit "$event_commit")" ]] || has_parent "$event_commit"; then
		return
	fi
	fetch_history
	if contains_commit HEAD "$event_commit"; then
		return
	elif contains_commit HEAD "$PULL_MERGED_AS"; then # a pull request that was squashed or rebased
		event_commit=$PULL_MERGED_AS
	else
		fail "the event $GITHUB_EVENT_NAME is about the commit $event_commit, but the checkout $head_commit does not contain it, so its code would not be analysed; $checkout_fix"
	fi
}

# try_base DESCRIPTION REVISION selects REVISION as the base, unless it already has the code to check.
try_base() {
	fetch_revision "$1" "$2"
	! contains_commit "$fetched" "${event_commit:-HEAD}" || return 1
	base_flag=-new-from-merge-base=$fetched
}

select_pull_request_base() {
	if [[ $(resolve_commit HEAD^2) == "$event_commit" ]]; then # the merge into the target
		base_flag=-new-from-merge-base=$(resolve_commit HEAD^1)
	else # once the pull request is merged, only the target's earlier commit is without it
		try_base "the target branch" "origin/$PULL_TARGET" || try_base "the pull request's base" "$PULL_BASE" ||
			fail "the base $PULL_BASE already contains the pull request's head $event_commit; set \"base\" to an earlier commit, or \"only-new: false\""
	fi
}

select_push_base() {
	check_commit_id "the commit before the $GITHUB_EVENT_NAME" "$PREVIOUS_COMMIT"
	if [[ ! $PREVIOUS_COMMIT =~ ^0+$ ]]; then
		if ! try_base "the previous commit" "$PREVIOUS_COMMIT" || ! git merge-base "$fetched" HEAD > /dev/null; then
			base_flag=-new-from-rev=$fetched # a force push has rewound or replaced the history
		fi
	elif [[ $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then
		# A new branch or tag. If the default branch contains it, it adds no code.
		fetch_revision "the default branch" "origin/$DEFAULT_BRANCH"
		base_flag=-new-from-merge-base=$fetched
	fi
}

# select_base sets "base_flag", or leaves it empty if there is no base.
select_base() {
	if [[ -n $BASE ]] && try_base "the input base" "$BASE"; then
		return
	elif [[ -n $PULL_HEAD ]]; then
		select_pull_request_base
	elif [[ $GITHUB_EVENT_NAME =~ ^(push|merge_group)$ ]]; then
		select_push_base
	elif [[ -n $BASE ]]; then
		fail "the input base \"$BASE\" already contains the code to check, which would be compared with itself; check out the change, name an earlier base, or set \"only-new: false\""
	fi
	[[ -z $BASE ]] || echo "conflictlint: the input base already contains the code to check, so the event's base applies"
	[[ -n $base_flag ]] || echo "conflictlint: this $GITHUB_EVENT_NAME event has no base, so all findings are reported"
}

case $ONLY_NEW in
true | True | TRUE) needs_base=true ;;
false | False | FALSE) needs_base=false ;;
*) fail "the input only-new has to be true or false, but is \"$ONLY_NEW\"" ;;
esac

git_config=$(mktemp "$RUNNER_TEMP/conflictlint-gitconfig.XXXXXX")
trap 'rm -f "$git_config"' EXIT
trust_workspace "$git_config"
open_checkout

event_commit='' checkout_fix='' base_flag=''
find_event_commit
[[ -z $event_commit ]] || verify_checkout
[[ $needs_base == false ]] || select_base

flags=(-format=github)
[[ -z $base_flag ]] || flags+=("$base_flag")
# GitHub shows a pull request's annotations on its head, whichever commit is checked out.
[[ -z $PULL_HEAD ]] || flags+=("-annotate-rev=$event_commit")
read -r -d '' -a arguments <<< "${flags[*]} ${ARGS//$'\r'/}" || true # read fails at the end of its input
CONFLICTLINT_CACHE=$CACHE_DIRECTORY/results "$CACHE_DIRECTORY/conflictlint" "${arguments[@]}"
