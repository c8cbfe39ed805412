"""Every operation of the API, by whether it can make the server look up or call a host.

To class a new one, follow its service. All ways out are in the engine: a session that sends or fetches external
secrets, `test_store`, `fetch_file`, the sign-on provider, and `post_json` for a webhook that these servers do not have.
"""

from support import Json, check

#: They call what is stored, or what a draft says. None of them may store an address.
SENDING = {
    # The request's URL, its token endpoint, what its scripts call, and the stores of its external secrets.
    "execute_request",
    "execute_unsaved",
    "start_run",
    "start_authorization",
    "finish_authorization",
    "start_unsaved_authorization",
    "finish_unsaved_authorization",
    "send_message",
    # A secret store. Values ask one for `reveal`.
    "test_secret_store",
    "get_library_values",
    "get_project_values",
    "preview_library_values",
    "preview_project_values",
    # The provider of --oidc-issuer.
    "start_sign_on",
    "finish_sign_on",
}

#: They call the `url` of their query, and store whatever addresses the file holds.
FETCHING = {"import_file", "sync_spec"}

#: They may store an address, and call none.
_NOT_SENDING = """
    approve approve_login cancel_execution cancel_run change_group_mapping clear_cookie clear_cookies
    clear_oauth_tokens clear_output clear_outputs close_session create_folder create_gateway create_group_mapping
    create_library create_personal_token create_project create_project_environment create_release create_request
    create_secret_store create_service_token create_upload create_user create_variable create_workspace
    create_workspace_environment delete_environment delete_execution delete_folder delete_gateway
    delete_group_mapping delete_library delete_project delete_release delete_request delete_secret_store
    delete_upload delete_user delete_variable delete_workspace deny diff_files disable_user download_body
    duplicate_environment duplicate_folder duplicate_gateway duplicate_project duplicate_request duplicate_workspace
    enable_user end_session export_project follow_activity get_approval get_curl get_environment get_execution
    get_folder get_gateway get_last_sync get_library get_me get_project get_release get_request get_run get_scope
    get_scope_usage get_sign_in_options get_sign_on_lists get_variable get_workspace invite_user link_connector
    list_approvals list_bin list_changes list_cookies list_deleted_workspaces list_folders list_gateway_executions
    list_gateways list_generated_values list_group_mappings list_libraries list_loans list_members list_outputs
    list_personal_tokens list_project_environments list_project_executions list_projects list_releases
    list_request_executions list_requests list_run_executions list_runs list_scope_versions list_secret_stores
    list_server_audit list_service_tokens list_sessions list_uploads list_users list_variable_releases
    list_variable_versions list_variables list_workspace_audit list_workspace_environments list_workspaces
    open_session parse_curl portable_gateway portable_request portable_unsaved preview_curl preview_request
    preview_scope pull_files purge_from_bin push_files push_new_project put_member remove_member
    replace_secret_store restore_from_bin restore_scope_version restore_variable_version reveal_variable
    revoke_token secure_credentials set_output set_password set_sign_on_lists unlink_user unsaved_curl
    update_environment update_folder update_gateway update_library update_project update_request update_variable
    update_workspace
"""
NOT_SENDING = set(_NOT_SENDING.split())

CLASSES = [SENDING, FETCHING, NOT_SENDING]


def check_all_are_classed(document: Json) -> None:
    served = {operation["operationId"] for path in document["paths"].values() for operation in path.values()}

    unclear = sorted(name for name in served if sum(name in members for members in CLASSES) != 1)
    check(not unclear, f"put each of these in one class of tests/faults/operations.py: {', '.join(unclear)}")

    gone = sorted(set().union(*CLASSES) - served)
    check(not gone, f"tests/faults/operations.py names what the server does not have: {', '.join(gone)}")
